// Small effects that several tests play.
#pragma once

/// One red square, a metre wide, that stays where it is born.
#define RED_SQUARE_WITH(keys)                                                                                 \
  "{\"motes\": 1, \"emitters\": [{\"name\": \"square\", \"spawners\": [{\"type\": \"burst\", \"count\": 1}]," \
  "\"initial\": {\"lifetime\": 9, \"size\": 1, \"color\": \"#ff0000\"},"                                      \
  "\"renderers\": [{\"type\": \"sprite\", " keys "}]}]}"
#define RED_SQUARE RED_SQUARE_WITH("\"texture\": \"builtin:square\"")
