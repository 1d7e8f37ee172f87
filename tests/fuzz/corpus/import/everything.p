Sparks
- Delay -
active: true
lowMin: 10
lowMax: 20
- Duration -
lowMin: 900
lowMax: 900
- Count -
min: 9
max: 50
- Emission -
lowMin: 0
lowMax: 0
highMin: 20
highMax: 40
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Life -
lowMin: 0
lowMax: 0
highMin: 300
highMax: 600
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 50
highMax: 100
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: false
- X Offset -
active: true
lowMin: 1
lowMax: 2
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset -
active: false
- Spawn Shape -
shape: ellipse
edges: true
side: top
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 9
highMax: 18
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 9
highMax: 18
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 1
lowMax: 2
highMin: 8
highMax: 16
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Y Scale -
active: true
lowMin: 0
lowMax: 0
highMin: 4
highMax: 8
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Velocity -
active: true
lowMin: 5
lowMax: 10
highMin: 50
highMax: 100
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 1
lowMax: 2
highMin: 90
highMax: 180
relative: true
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation -
active: true
lowMin: 0
lowMax: 0
highMin: 9
highMax: 18
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: false
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -9
highMax: -18
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint -
colorsCount: 6
colors0: 0
colors1: 1
colors2: 0
colors3: 1
colors4: 0
colors5: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Transparency -
lowMin: 0
lowMax: 0
highMin: 0.5
highMax: 1.0
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Options -
attached: false
continuous: true
aligned: true
additive: true
behind: false
premultipliedAlpha: true
spriteMode: animated
- Image Paths -
a.png
b.png
