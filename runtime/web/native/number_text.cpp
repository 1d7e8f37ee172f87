// The standard library's way from a double to text brings 100 KB of tables, and JavaScript has the same digits at hand.
// The linker sends each call of std::to_chars(char*, char*, double, chars_format) here.
#include <charconv>

#include "bridge.h"

/// Writes the shortest text that reads back as the number, and returns its length.
MOTES_IMPORT(host, printNumber) std::size_t hostPrintNumber(char* text, std::size_t room, double number, bool isPlain);

extern "C" std::to_chars_result __wrap__ZNSt3__28to_charsEPcS0_dNS_12chars_formatE(char* first, char* last,
                                                                                   double number,
                                                                                   std::chars_format format) {
  return {first + hostPrintNumber(first, last - first, number, format == std::chars_format::fixed)};
}
