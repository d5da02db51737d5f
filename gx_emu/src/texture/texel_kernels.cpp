#include "texture/texel_kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texture/texel_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "texture/mipmaps-inl.hpp"
#include "texture/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

using namespace rows;

HWY_FLATTEN void mix(const ColorMix& color_mix, const std::uint32_t* in, int width, std::uint32_t* out) {
    transform(in, width, out, [color_mix](Words color) HWY_ATTR {
        const auto mixed = [&](const ChannelMix& by) HWY_ATTR {
            return hn::ShiftRight<8>(weigh_halves(red_blue(color), by.red, by.blue) +
                                     weigh_halves(green_alpha(color), by.green, 0) + splat(by.offset));
        };
        return join(mixed(color_mix[0]), mixed(color_mix[1]), mixed(color_mix[2]), hn::ShiftRight<24>(color));
    });
}

/// A channel in `Bits` bits, moved up to `First`.
template <int First, int Bits>
HWY_INLINE Words narrowed(Words channel, Rounding rounding) {
    // Both are a scaling by a 16-bit fraction. 257 / 65536 stands for 1 / 255.
    const bool nearest = rounding == Rounding::nearest;
    const Words scale = splat(nearest ? ((1 << Bits) - 1) * 257 : 256 << Bits);
    return hn::ShiftLeft<First>(hn::ShiftRight<16>(channel * scale + splat(nearest ? 0x8080 : 0)));
}

/// The inverse: the bits repeat until they fill a byte.
template <int First, int Bits>
HWY_INLINE Words widened(Words code) {
    const Words top = hn::ShiftLeft<8 - Bits>(bits_at<First, Bits>(code));
    if constexpr (Bits < 4) {
        return top | hn::ShiftRight<Bits>(top) | hn::ShiftRight<2 * Bits>(top);
    } else {
        return top | hn::ShiftRight<Bits>(top);
    }
}

template <TextureFormat Format>
HWY_INLINE Words packed(Words color, Rounding rounding) {
    using enum TextureFormat;
    const auto [r, g, b, a] = split(color);
    if constexpr (Format == i4) {
        return narrowed<0, 4>(r, rounding);
    } else if constexpr (Format == i8) {
        return r;
    } else if constexpr (Format == ia4) {
        return narrowed<4, 4>(a, rounding) | narrowed<0, 4>(r, rounding);
    } else if constexpr (Format == ia8) {
        return hn::ShiftLeft<8>(a) | r;
    } else if constexpr (Format == rgb565) {
        return narrowed<11, 5>(r, rounding) | narrowed<5, 6>(g, rounding) | narrowed<0, 5>(b, rounding);
    } else if constexpr (Format == rgb5a3) {
        const Words alpha = narrowed<12, 3>(a, rounding);
        const Words opaque = splat(0x8000) | narrowed<10, 5>(r, rounding) | narrowed<5, 5>(g, rounding) |
                             narrowed<0, 5>(b, rounding);
        const Words translucent =
            alpha | narrowed<8, 4>(r, rounding) | narrowed<4, 4>(g, rounding) | narrowed<0, 4>(b, rounding);
        return hn::IfThenElse(alpha == splat(0x7000), opaque, translucent);
    } else {
        return color;
    }
}

HWY_INLINE Words gray(Words intensity, Words alpha) {
    return join(intensity, intensity, intensity, alpha);
}

template <TextureFormat Format>
HWY_INLINE Words unpacked(Words code) {
    using enum TextureFormat;
    if constexpr (Format == i4) {
        return gray(widened<0, 4>(code), widened<0, 4>(code));
    } else if constexpr (Format == i8) {
        return gray(code, code);
    } else if constexpr (Format == ia4) {
        return gray(widened<0, 4>(code), widened<4, 4>(code));
    } else if constexpr (Format == ia8) {
        return gray(bits_at<0, 8>(code), bits_at<8, 8>(code));
    } else if constexpr (Format == rgb565) {
        return join(widened<11, 5>(code), widened<5, 6>(code), widened<0, 5>(code), splat(255));
    } else if constexpr (Format == rgb5a3) {
        return hn::IfThenElse(
            hn::TestBit(code, splat(0x8000)),
            join(widened<10, 5>(code), widened<5, 5>(code), widened<0, 5>(code), splat(255)),
            join(widened<8, 4>(code), widened<4, 4>(code), widened<0, 4>(code), widened<12, 3>(code)));
    } else {
        return code;
    }
}

template <TextureFormat Format>
HWY_FLATTEN void pack_as(Rounding rounding, const std::uint32_t* in, int width, std::uint32_t* out) {
    transform(in, width, out, [rounding](Words color) HWY_ATTR { return packed<Format>(color, rounding); });
}

template <TextureFormat Format>
HWY_FLATTEN void unpack_as(const std::uint32_t* in, int width, std::uint32_t* out) {
    transform(in, width, out, [](Words code) HWY_ATTR { return unpacked<Format>(code); });
}

void pack(TextureFormat format, Rounding rounding, const std::uint32_t* in, int width, std::uint32_t* out) {
    using enum TextureFormat;
    static constexpr std::array packers{pack_as<i4>,     pack_as<i8>,     pack_as<ia4>,  pack_as<ia8>,
                                        pack_as<rgb565>, pack_as<rgb5a3>, pack_as<rgba8>};
    packers[static_cast<std::size_t>(format)](rounding, in, width, out);
}

void unpack(TextureFormat format, const std::uint32_t* in, int width, std::uint32_t* out) {
    using enum TextureFormat;
    static constexpr std::array unpackers{unpack_as<i4>,   unpack_as<i8>,     unpack_as<ia4>,
                                          unpack_as<ia8>,  unpack_as<rgb565>, unpack_as<rgb5a3>,
                                          unpack_as<rgba8>};
    unpackers[static_cast<std::size_t>(format)](in, width, out);
}

/// One line of one tile whose codes have `Bits` bits.
template <int Bits>
struct TileLine {
    static constexpr int texels = Bits <= 8 ? 8 : 4;
    static constexpr int line_bytes = Bits == 4 ? 4 : 8;
    /// An RGBA8 tile is two of 32 bytes: alpha and red, then green and blue.
    static constexpr int tile_bytes = Bits == 32 ? 64 : 32;

    static constexpr hn::Full128<std::uint32_t> four{};
    using Four = hn::Vec<hn::Full128<std::uint32_t>>;

    /// Four little-endian numbers of type `T`.
    template <typename T>
    static HWY_INLINE Four load(const std::uint8_t* bytes) {
        const hn::FixedTag<T, 4> narrow;
        const hn::FixedTag<std::uint8_t, 4 * sizeof(T)> raw;
        return hn::PromoteTo(four, hn::BitCast(narrow, hn::LoadU(raw, bytes)));
    }
    template <typename T>
    static HWY_INLINE void store(Four numbers, std::uint8_t* bytes) {
        const hn::FixedTag<T, 4> narrow;
        const hn::FixedTag<std::uint8_t, 4 * sizeof(T)> raw;
        hn::StoreU(hn::BitCast(raw, hn::TruncateTo(narrow, numbers)), raw, bytes);
    }
    static HWY_INLINE Four byte_swapped(Four codes) {
        return (hn::ShiftLeft<8>(codes) | hn::ShiftRight<8>(codes)) & hn::Set(four, 0xFFFF);
    }

    static HWY_INLINE void read(const std::uint8_t* line, std::uint32_t* codes) {
        if constexpr (Bits == 4) {
            const Four pairs = load<std::uint8_t>(line);
            const Four first = hn::ShiftRight<4>(pairs);
            const Four second = pairs & hn::Set(four, 15);
            hn::StoreU(hn::InterleaveLower(four, first, second), four, codes);
            hn::StoreU(hn::InterleaveUpper(four, first, second), four, codes + 4);
        } else if constexpr (Bits == 8) {
            hn::StoreU(load<std::uint8_t>(line), four, codes);
            hn::StoreU(load<std::uint8_t>(line + 4), four, codes + 4);
        } else if constexpr (Bits == 16) {
            hn::StoreU(byte_swapped(load<std::uint16_t>(line)), four, codes);
        } else {
            const Four argb = load<std::uint16_t>(line) | hn::ShiftLeft<16>(load<std::uint16_t>(line + 32));
            hn::StoreU(hn::RotateRight<8>(argb), four, codes);
        }
    }

    static HWY_INLINE void write(const std::uint32_t* codes, std::uint8_t* line) {
        const Four left = hn::LoadU(four, codes);
        if constexpr (Bits == 4) {
            const Four right = hn::LoadU(four, codes + 4);
            store<std::uint8_t>(
                hn::ShiftLeft<4>(hn::ConcatEven(four, right, left)) | hn::ConcatOdd(four, right, left), line);
        } else if constexpr (Bits == 8) {
            store<std::uint8_t>(left, line);
            store<std::uint8_t>(hn::LoadU(four, codes + 4), line + 4);
        } else if constexpr (Bits == 16) {
            store<std::uint16_t>(byte_swapped(left), line);
        } else {
            const Four argb = hn::RotateRight<24>(left);
            store<std::uint16_t>(argb, line);
            store<std::uint16_t>(hn::ShiftRight<16>(argb), line + 32);
        }
    }
};

/// Calls `visit(tile_line, x, offset)` for each tile, with the column and byte at which its `line` starts.
template <class Visit>
HWY_INLINE void for_each_tile(TextureFormat format, int width, int line, const Visit& visit) {
    const auto walk = [&]<class Line>(Line tile_line) HWY_ATTR {
        for (int x = 0, offset = line * Line::line_bytes; x < width;
             x += Line::texels, offset += Line::tile_bytes) {
            visit(tile_line, x, offset);
        }
    };
    switch (bits_per_texel(format)) {
    case 4:
        return walk(TileLine<4>{});
    case 8:
        return walk(TileLine<8>{});
    case 16:
        return walk(TileLine<16>{});
    default:
        return walk(TileLine<32>{});
    }
}

HWY_FLATTEN void tile(TextureFormat format, const std::uint32_t* codes, int width, int line,
                      std::byte* tiles) {
    for_each_tile(format, width, line, [=](auto tile_line, int x, int offset) HWY_ATTR {
        tile_line.write(codes + x, reinterpret_cast<std::uint8_t*>(tiles + offset));
    });
}

HWY_FLATTEN void untile(TextureFormat format, const std::byte* tiles, int width, int line,
                        std::uint32_t* codes) {
    for_each_tile(format, width, line, [=](auto tile_line, int x, int offset) HWY_ATTR {
        tile_line.read(reinterpret_cast<const std::uint8_t*>(tiles + offset), codes + x);
    });
}

/// `entries_at(x)` gives a vector of them.
template <int EntryBytes, class EntriesAt>
HWY_INLINE void write_entries(int width, std::uint8_t* row, const EntriesAt& entries_at) {
    const hn::Repartition<std::uint8_t, WordTag> bytes;
    constexpr int step = sizeof(Words) / EntryBytes;
    int x = 0;
    for (; x + step <= width; x += step) {
        hn::StoreU(hn::BitCast(bytes, entries_at(x)), bytes, row + x * EntryBytes);
    }
    if (x < width) {
        std::array<std::uint8_t, sizeof(Words)> rest;
        hn::StoreU(hn::BitCast(bytes, entries_at(x)), bytes, rest.data());
        std::memcpy(row + x * EntryBytes, rest.data(), (width - x) * EntryBytes);
    }
    std::memcpy(row + width * EntryBytes, row, EntryBytes);
}

HWY_FLATTEN void interleave(const std::uint32_t* upper, const std::uint32_t* lower, GrayChannels gray,
                            Texels& texels, int level, int y) {
    const int width = texels.level_size(level).width;
    const auto pair_up = [=](const auto& halves_at) HWY_ATTR {
        return [=](int x) HWY_ATTR { return joined(halves_at(upper + x), halves_at(lower + x)); };
    };
    if (texels.gray()) {
        const Words picks = picking({gray.intensity, no_channel, gray.alpha, no_channel});
        write_entries<Texels::gray_entry_bytes>(
            width, texels.row(level, y), pair_up([=](const std::uint32_t* colors) HWY_ATTR {
                return hn::BitCast(halves, hn::TableLookupBytesOr0(hn::LoadU(words, colors), picks));
            }));
    } else {
        write_entries<Texels::color_entry_bytes>(
            width, texels.row(level, y), pair_up([](const std::uint32_t* colors) HWY_ATTR {
                const hn::Rebind<std::uint8_t, HalfTag> bytes;
                return hn::PromoteTo(halves, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(colors)));
            }));
    }
}

TexelKernels texel_kernels() {
    return {mix, pack, unpack, tile, untile, interleave, shrink};
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

TexelKernels TexelKernels::of(Isa isa) {
    return RR_KERNEL_FOR(isa, texel_kernels)();
}

}  // namespace rr::gx
#endif
