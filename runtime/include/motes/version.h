/* The version of these headers, for C and C++. The build reads it from here. */
#pragma once

#define MOTES_VERSION_MAJOR 0
#define MOTES_VERSION_MINOR 2
#define MOTES_VERSION_PATCH 0

/* For `#if`. */
#define MOTES_VERSION_AT_LEAST(major, minor, patch)                                      \
  (MOTES_VERSION_MAJOR * 1000000L + MOTES_VERSION_MINOR * 1000L + MOTES_VERSION_PATCH >= \
   (major) * 1000000L + (minor) * 1000L + (patch))

/* Such as "1.2.3". */
#define MOTES_VERSION_STRING \
  MOTES_TEXT_OF(MOTES_VERSION_MAJOR) "." MOTES_TEXT_OF(MOTES_VERSION_MINOR) "." MOTES_TEXT_OF(MOTES_VERSION_PATCH)
#define MOTES_TEXT_OF(macro) MOTES_QUOTED(macro)
#define MOTES_QUOTED(text) #text
