#include <retroraster/psx/ordering_table.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// A packet of one word.
Packet label(std::uint32_t word) {
    Packet packet;
    packet.push(word);
    return packet;
}

Words in_drawing_order(const OrderingTable& table) {
    Words all;
    table.for_each([&](ModeBits, auto words) { all.insert(all.end(), words.begin(), words.end()); });
    return all;
}

TEST_CASE("an ordering table runs from far to near, and within a bucket from the last added") {
    Random random(1);
    OrderingTable table(20);
    std::vector<int> depths;
    for (std::uint32_t i = 0; i < 500; ++i) {
        depths.push_back(random.between(0, 19));
        table.add(depths.back(), label(i));
    }
    Words expected(depths.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::ranges::sort(expected, std::greater{}, [&](std::uint32_t i) { return std::pair(depths[i], i); });
    CHECK(table.size() == depths.size());
    CHECK(in_drawing_order(table) == expected);
}

TEST_CASE("a depth outside an ordering table goes to the bucket at that end") {
    OrderingTable table(4);
    table.add(0, label(1));
    table.add(std::numeric_limits<int>::min(), label(2));
    table.add(3, label(3));
    table.add(std::numeric_limits<int>::max(), label(4));
    CHECK(in_drawing_order(table) == Words{4, 3, 2, 1});
}

TEST_CASE("an ordering table keeps each packet's words and draw mode") {
    const Packet packet = encode(Sprite{.size = {3, 4}, .texture = TexturePage{}, .blend = Blend::add});
    OrderingTable table;
    table.add(7, packet);
    Words modes;
    table.for_each([&](ModeBits mode, auto) { modes.insert(modes.end(), {mode.mask, mode.value}); });
    CHECK(modes == Words{packet.mode().mask, packet.mode().value});
    CHECK(std::ranges::equal(in_drawing_order(table), packet.words()));
}

TEST_CASE("a dropped primitive does not disturb its bucket") {
    OrderingTable table;
    table.add(0, label(1));
    table.add(0, Sprite{.position = {5000, 0}});
    table.add(0, label(2));
    table.add(0, Sprite{.position = {5000, 0}});
    CHECK(in_drawing_order(table) == Words{2, 1});
}

TEST_CASE("a cleared ordering table is empty, and uses its memory again") {
    OrderingTable table;
    const auto fill_and_find = [&] {
        for (int depth = 0; depth < 100; ++depth) {
            table.add(depth, Quad{});
        }
        const std::uint32_t* nearest = nullptr;
        table.for_each([&](ModeBits, auto words) { nearest = words.data(); });
        return nearest;
    };
    const std::uint32_t* before = fill_and_find();
    table.clear();
    CHECK(table.size() == 0);
    CHECK(in_drawing_order(table).empty());
    CHECK(fill_and_find() == before);
}

TEST_CASE("an ordering table refuses an impossible number of buckets") {
    CHECK_REFUSED(OrderingTable(0), "0 buckets");
    CHECK_REFUSED(OrderingTable(OrderingTable::max_buckets + 1), "buckets");
}

TEST_CASE("a blank packet is filled in place, and takes its turn like any other") {
    OrderingTable table;
    table.add(900, label(1));
    table.add_blank<1>(500, {})[0] = 2;
    table.add(3, label(3));
    CHECK(in_drawing_order(table) == Words{1, 2, 3});
    table.clear();
    table.add(600, label(4));
    table.add(2, label(5));
    table.add(1000, label(6));
    CHECK(in_drawing_order(table) == Words{6, 4, 5});
}

}  // namespace
}  // namespace rr::psx
