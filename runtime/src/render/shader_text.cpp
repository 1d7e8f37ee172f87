#include "render/shader_text.h"

namespace motes::render {

std::string_view plainPattern(Op op) {
  switch (op) {
    case Op::Add: return "$0 + $1";
    case Op::Subtract: return "$0 - $1";
    case Op::Multiply: return "$0 * $1";
    case Op::Divide: return "quotient($0, $1)";
    case Op::Min: return "$0 < $1 ? $0 : $1";
    case Op::Max: return "$0 > $1 ? $0 : $1";
    case Op::Saturate: return "within($0, 0.0, 1.0)";
    case Op::Abs: return "abs($0)";
    case Op::Floor: return "floor($0)";
    case Op::Sqrt: return "root($0)";
    case Op::Less: return "float($0 < $1)";
    case Op::LessEqual: return "float($0 <= $1)";
    case Op::Equal: return "float($0 == $1)";
    case Op::Select: return "$0 == 0.0 ? #2 : #1";
    case Op::SinCos: return "sinCos($0)";
    case Op::Exp: return "exponential($0)";
    case Op::Log: return "logarithm($0)";
    case Op::Atan2: return "arcTangent($0, $1)";
    default: return {};
  }
}

}  // namespace motes::render
