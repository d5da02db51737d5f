#include "weather/trees/growth.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <utility>

#include <glm/geometric.hpp>

namespace rr::fx::weather {
namespace {

using GrowthPoints = std::vector<Growth::Point>;
using GrowthCell = std::array<int, 3>;

/// A gap counts as this many times its length of wood, so a frond joins the crown and not a frond that it
/// crosses.
constexpr float gap_penalty = 6;
/// Only the largest pieces can carry others. Every loose piece tries each of their samples, so the more
/// pieces there are, the fewer of those.
constexpr std::size_t graft_trials = 10'000'000;
constexpr std::size_t fewest_host_samples = 256;
constexpr std::size_t most_host_samples = 4096;

GrowthCell growth_cell(glm::vec3 position, const Bounds& bounds, float cells) {
    const glm::vec3 cell = (position - bounds.low) * (cells / (2 * bounds.radius())) + 0.5F;
    return {static_cast<int>(cell.x), static_cast<int>(cell.y), static_cast<int>(cell.z)};
}

void join_points(GrowthPoints& points, std::uint32_t one, std::uint32_t other) {
    points[one].neighbours.push_back(other);
    points[other].neighbours.push_back(one);
}

/// Dijkstra's search, from points whose distances are known.
void measure_from(GrowthPoints& points, std::span<const std::uint32_t> sources) {
    using Step = std::pair<float, std::uint32_t>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> front;
    for (const std::uint32_t source : sources) {
        front.emplace(points[source].distance, source);
    }
    while (!front.empty()) {
        const auto [distance, index] = front.top();
        front.pop();
        if (distance > points[index].distance) {
            continue;
        }
        for (const std::uint32_t next : points[index].neighbours) {
            const float through = distance + glm::distance(points[index].position, points[next].position);
            if (through < points[next].distance) {
                points[next].distance = through;
                front.emplace(through, next);
            }
        }
    }
}

/// Triangles that hang together, and the best place so far to graft them on.
struct LoosePiece {
    Bounds bounds{};
    std::vector<std::uint32_t> samples{};  ///< Points spread over it.
    float cost = Bounds::infinity;
    std::uint32_t stem = 0;  ///< Its own point,
    std::uint32_t host = 0;  ///< and the one that it grows from.
};

/// The largest come first.
std::vector<LoosePiece> pieces_of(const GrowthPoints& points, const Bounds& bounds) {
    PointSets sets(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        for (const std::uint32_t next : points[index].neighbours) {
            sets.merge(index, next);
        }
    }
    std::vector<LoosePiece> pieces(points.size());
    std::set<std::pair<std::uint32_t, GrowthCell>> sampled;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        const std::uint32_t name = sets.name_of(index);
        pieces[name].bounds.include(points[index].position);
        if (sampled.emplace(name, growth_cell(points[index].position, bounds, 64)).second) {
            pieces[name].samples.push_back(index);
        }
    }
    std::erase_if(pieces, [](const LoosePiece& piece) { return piece.samples.empty(); });
    std::ranges::sort(pieces, {}, [](const LoosePiece& piece) {
        return std::pair(-piece.bounds.radius(), piece.samples[0]);
    });
    return pieces;
}

void offer_host(const GrowthPoints& points, const LoosePiece& host, std::size_t stride, LoosePiece& guest) {
    for (std::size_t sample = 0; sample < host.samples.size(); sample += stride) {
        const Growth::Point& from = points[host.samples[sample]];
        const glm::vec3 nearest = glm::clamp(from.position, guest.bounds.low, guest.bounds.high);
        if (from.distance + gap_penalty * glm::distance(from.position, nearest) >= guest.cost) {
            continue;
        }
        for (const std::uint32_t stem : guest.samples) {
            const float cost =
                from.distance + gap_penalty * glm::distance(from.position, points[stem].position);
            if (cost < guest.cost) {
                guest.cost = cost;
                guest.stem = stem;
                guest.host = host.samples[sample];
            }
        }
    }
}

void graft(GrowthPoints& points, const LoosePiece& piece) {
    const Growth::Point& host = points[piece.host];
    points[piece.stem].distance = host.distance + glm::distance(host.position, points[piece.stem].position);
    measure_from(points, std::array{piece.stem});
    join_points(points, piece.stem, piece.host);
}

/// Grafts each piece that does not reach the ground on to the plant, the cheapest first.
void graft_pieces(GrowthPoints& points, const Bounds& bounds) {
    std::vector<LoosePiece> stems;
    std::vector<LoosePiece> loose;
    for (LoosePiece& piece : pieces_of(points, bounds)) {
        (points[piece.samples[0]].distance < Bounds::infinity ? stems : loose).push_back(std::move(piece));
    }

    const std::size_t budget =
        std::clamp(graft_trials / (loose.size() + 1), fewest_host_samples, most_host_samples);
    const auto offer_to_all = [&](const LoosePiece& host) {
        for (LoosePiece& guest : loose) {
            if (!guest.samples.empty()) {
                offer_host(points, host, 1 + host.samples.size() / budget, guest);
            }
        }
    };
    const auto count_hosts = [budget](std::span<const LoosePiece> pieces) {
        std::size_t count = 0;
        for (std::size_t samples = 0; count < pieces.size() && samples < budget; ++count) {
            samples += pieces[count].samples.size();
        }
        return count;
    };
    std::ranges::for_each(std::span(stems).first(count_hosts(stems)), offer_to_all);
    const std::span hosts = std::span(loose).first(count_hosts(loose));
    for (std::size_t grafted = 0; grafted < hosts.size(); ++grafted) {
        // An empty piece takes its place, and is never the cheapest.
        const LoosePiece piece = std::exchange(*std::ranges::min_element(hosts, {}, &LoosePiece::cost), {});
        graft(points, piece);
        offer_to_all(piece);
    }
    for (const LoosePiece& leaf : std::span(loose).subspan(hosts.size())) {
        graft(points, leaf);
    }
}

}  // namespace

Growth::Growth(const RestShape& shape) {
    std::map<GrowthCell, std::uint32_t> welded;
    for (const RestPart& part : shape.parts) {
        std::vector<std::uint32_t>& own = points_of.emplace_back();
        for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
            const auto [entry, is_new] =
                welded.try_emplace(growth_cell(part.positions[vertex], shape.bounds, 1e4F),
                                   static_cast<std::uint32_t>(points.size()));
            if (is_new) {
                points.push_back({part.positions[vertex]});
            }
            points[entry->second].area += part.areas[vertex];
            own.push_back(entry->second);
        }
        for (const auto& [first, second, third] : part.triangles) {
            join_points(points, own[first], own[second]);
            join_points(points, own[second], own[third]);
            join_points(points, own[third], own[first]);
        }
    }

    const float lowest =
        std::ranges::min_element(points, {}, [](const Point& point) { return point.position.y; })->position.y;
    std::vector<std::uint32_t> roots;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        if (points[index].position.y <= lowest + 0.025F * shape.height()) {
            points[index].distance = 0;
            roots.push_back(index);
        }
    }
    measure_from(points, roots);
    graft_pieces(points, shape.bounds);
}

}  // namespace rr::fx::weather
