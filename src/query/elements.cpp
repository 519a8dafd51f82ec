#include "query/elements.hpp"

#include <cmath>
#include <limits>

#include "base/words.hpp"

namespace ophist::detail {
namespace {

// Which bit patterns of a small float are not ordinary numbers.
enum class FloatSpecials {
  kIeee,            // The highest exponent is for infinity and NaN.
  kAllOnesIsNan,    // "FN" in a name.
  kMinusZeroIsNan,  // "FNUZ" in a name.
  kNone,
};

struct SmallFloat {
  int exponent_bits;
  int fraction_bits;
  int bias;
  FloatSpecials specials;
};

SmallFloat small_float(DType dtype) {
  switch (dtype) {
    case DType::kHalf:
      return {5, 10, 15, FloatSpecials::kIeee};
    case DType::kBFloat16:
      return {8, 7, 127, FloatSpecials::kIeee};
    case DType::kFloat8E5M2:
      return {5, 2, 15, FloatSpecials::kIeee};
    case DType::kFloat8E4M3FN:
      return {4, 3, 7, FloatSpecials::kAllOnesIsNan};
    case DType::kFloat8E4M3FNUZ:
      return {4, 3, 8, FloatSpecials::kMinusZeroIsNan};
    case DType::kFloat8E4M3B11FNUZ:
      return {4, 3, 11, FloatSpecials::kMinusZeroIsNan};
    case DType::kFloat8E5M2FNUZ:
      return {5, 2, 16, FloatSpecials::kMinusZeroIsNan};
    default:
      return {2, 1, 1, FloatSpecials::kNone};  // kFloat4E2M1FN.
  }
}

double small_float_value(SmallFloat format, unsigned bits) {
  const unsigned fraction_ones = (1U << format.fraction_bits) - 1;
  const unsigned exponent_ones = (1U << format.exponent_bits) - 1;
  const unsigned fraction = bits & fraction_ones;
  const unsigned exponent = bits >> format.fraction_bits & exponent_ones;
  const bool is_negative = (bits >> (format.fraction_bits + format.exponent_bits) & 1U) != 0;
  const bool is_highest = exponent == exponent_ones;
  if ((format.specials == FloatSpecials::kIeee && is_highest && fraction != 0) ||
      (format.specials == FloatSpecials::kAllOnesIsNan && is_highest &&
       fraction == fraction_ones) ||
      (format.specials == FloatSpecials::kMinusZeroIsNan && is_negative &&
       exponent + fraction == 0)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  // A subnormal number has no leading one, and the scale of the lowest normal exponent.
  const unsigned significand = exponent == 0 ? fraction : fraction + fraction_ones + 1;
  const int scale =
      static_cast<int>(exponent == 0 ? 1 : exponent) - format.bias - format.fraction_bits;
  const double size = format.specials == FloatSpecials::kIeee && is_highest
                          ? std::numeric_limits<double>::infinity()
                          : std::ldexp(significand, scale);
  return is_negative ? -size : size;
}

}  // namespace

ElementFormat element_format(DType dtype) {
  using Kind = ElementKind;
  // By the dtype's number.
  static constexpr ElementFormat kFormats[] = {
      {},                     // invalid
      {Kind::kFloat, 32},     // float
      {Kind::kFloat, 64},     // double
      {Kind::kSigned, 32},    // int32
      {Kind::kUnsigned, 8},   // uint8
      {Kind::kSigned, 16},    // int16
      {Kind::kSigned, 8},     // int8
      {Kind::kString, 0},     // string
      {Kind::kComplex, 64},   // complex64
      {Kind::kSigned, 64},    // int64
      {Kind::kBool, 8},       // bool
      {Kind::kSigned, 8},     // qint8
      {Kind::kUnsigned, 8},   // quint8
      {Kind::kSigned, 32},    // qint32
      {Kind::kFloat, 16},     // bfloat16
      {Kind::kSigned, 16},    // qint16
      {Kind::kUnsigned, 16},  // quint16
      {Kind::kUnsigned, 16},  // uint16
      {Kind::kComplex, 128},  // complex128
      {Kind::kFloat, 16},     // half
      {},                     // resource
      {},                     // variant
      {Kind::kUnsigned, 32},  // uint32
      {Kind::kUnsigned, 64},  // uint64
      {Kind::kFloat, 8},      // float8_e5m2
      {Kind::kFloat, 8},      // float8_e4m3fn
      {Kind::kFloat, 8},      // float8_e4m3fnuz
      {Kind::kFloat, 8},      // float8_e4m3b11fnuz
      {Kind::kFloat, 8},      // float8_e5m2fnuz
      {Kind::kSigned, 4},     // int4
      {Kind::kUnsigned, 4},   // uint4
      {Kind::kSigned, 2},     // int2
      {Kind::kUnsigned, 2},   // uint2
      {Kind::kFloat, 4},      // float4_e2m1fn
  };
  static_assert(std::size(kFormats) == static_cast<std::size_t>(kLastNamedDType) + 1);
  const auto number = static_cast<std::size_t>(dtype);
  return number < std::size(kFormats) ? kFormats[number] : ElementFormat();
}

double float_value(DType dtype, std::uint64_t bits) {
  if (dtype == DType::kDouble) return bit_cast<double>(bits);
  if (dtype == DType::kFloat) return bit_cast<float>(static_cast<std::uint32_t>(bits));
  return small_float_value(small_float(dtype), static_cast<unsigned>(bits));
}

}  // namespace ophist::detail
