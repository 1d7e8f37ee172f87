// What every host that owns its canvas does on each frame.

/** Calls `frame` with the seconds since the last one, until the function that it returns is called. */
export function animate(frame: (seconds: number) => void): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function tick(now) {
    request = requestAnimationFrame(tick);
    const seconds = Math.max(now - (last ?? now), 0) / 1000;
    last = now;
    frame(seconds);
  });
  return () => cancelAnimationFrame(request);
}

/** Gives the canvas this many pixels for each of the page's, and sets the viewport to all of them. */
export function fitCanvas(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext, pixelRatio: number): void {
  const { clientWidth, clientHeight } = canvas;
  const [width, height] = [Math.round(clientWidth * pixelRatio), Math.round(clientHeight * pixelRatio)];
  if (width > 0 && height > 0 && (canvas.width !== width || canvas.height !== height)) {
    const shape = `${canvas.width} / ${canvas.height}`;
    const isResized = () => canvas.clientWidth !== clientWidth || canvas.clientHeight !== clientHeight;
    canvas.width = width;
    canvas.height = height;
    // With only a width or a height from a style sheet, the other follows the buffer's shape, which has been rounded.
    if (isResized()) canvas.style.aspectRatio = shape;
    // With neither, a canvas is as large as its buffer, and would grow on every frame.
    if (isResized()) Object.assign(canvas.style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
  }
  gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
}

export function webGl2Of(canvas: HTMLCanvasElement, attributes: WebGLContextAttributes): WebGL2RenderingContext {
  const gl = canvas.getContext("webgl2", attributes);
  if (!gl) throw new Error("Motes: this browser has no WebGL 2, or the canvas already has another kind of context");
  return gl;
}
