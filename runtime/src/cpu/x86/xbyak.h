// Xbyak, the assembler. Its names mustn't clash with a game's own copy.
#pragma once

#define Xbyak MotesXbyak
#include <xbyak/xbyak.h>
#include <xbyak/xbyak_util.h>
