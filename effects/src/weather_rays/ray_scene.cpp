#include <retroraster/weather/ray_scene.hpp>

#include <string>

#include <embree3/rtcore.h>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "weather_rays/solids.hpp"

namespace rr::fx {
namespace {

using weather::Solids;

constexpr unsigned opaque_geometry = 0;
constexpr unsigned cut_out_geometry = 1;

template <typename Object>
using EmbreeHandle = std::unique_ptr<Object, void (*)(Object*)>;

/// Rays come singly, so the arguments hold one hit.
void pass_through_holes(const RTCFilterFunctionNArguments* arguments) {
    const auto& solids = *static_cast<const Solids*>(arguments->geometryUserPtr);
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, 1, 0);
    if (solids.is_hole(solids.cut_out[hit.primID], {hit.u, hit.v})) {
        *arguments->valid = 0;
    }
}

/// A triangle that a ray meets. Of those in one place, the least is the one that shows.
struct Face {
    bool turned_away;
    unsigned geometry;
    unsigned triangle;

    auto operator<=>(const Face&) const = default;
};

Face face_of(const RTCHit& hit, glm::vec3 direction) {
    return {glm::dot({hit.Ng_x, hit.Ng_y, hit.Ng_z}, direction) > 0, hit.geomID, hit.primID};
}

struct FaceSearch {
    RTCIntersectContext context;  ///< It comes first, so that a filter finds the rest from it.
    glm::vec3 direction;
    Face foremost;
};

/// Refuses every hit, and so is shown them all.
void keep_foremost(const RTCFilterFunctionNArguments* arguments) {
    auto& search = *reinterpret_cast<FaceSearch*>(arguments->context);
    search.foremost =
        std::min(search.foremost, face_of(rtcGetHitFromHitN(arguments->hit, 1, 0), search.direction));
    *arguments->valid = 0;
}

void keep_first_error(void* kept, RTCError /*code*/, const char* message) {
    auto& text = *static_cast<std::string*>(kept);
    if (text.empty()) {
        text = message != nullptr ? message : "no cause given";
    }
}

/// Embree does not check rays, and what it does with others is undefined.
bool is_traceable(const Ray& ray) {
    const float squared = glm::dot(ray.direction, ray.direction);
    return squared > 1e-12F && squared < 1e12F &&
           glm::dot(ray.origin, ray.origin) < largest_quantity * largest_quantity;
}

}  // namespace

struct RayScene::Parts {
    Solids solids;
    std::string error;
    /// It names no thread count, since Embree would hold all of the process's oneTBB work to that.
    EmbreeHandle<RTCDeviceTy> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    EmbreeHandle<RTCSceneTy> tree{nullptr, rtcReleaseScene};

    explicit Parts(const Scene& scene) : solids(scene) {
        if (!device) {
            fail("Embree did not start, and gives the error {}",
                 static_cast<int>(rtcGetDeviceError(nullptr)));
        }
        if (rtcGetDeviceProperty(device.get(), RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED) != 0 ||
            rtcGetDeviceProperty(device.get(), RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) == 0) {
            fail("this Embree culls back faces or lacks filter functions; build it with its defaults");
        }
        rtcSetDeviceErrorFunction(device.get(), keep_first_error, &error);
        tree.reset(rtcNewScene(device.get()));
        // Unless it is robust, rays slip between triangles that share an edge.
        rtcSetSceneFlags(tree.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
        attach(solids.opaque, opaque_geometry);
        attach(solids.cut_out, cut_out_geometry);
        rtcCommitScene(tree.get());
        if (!error.empty()) {
            fail("Embree could not take the scene: {}", error);
        }
    }

    void attach(const std::vector<Solids::Triangle>& triangles, unsigned id) {
        if (triangles.empty()) {
            return;
        }
        const EmbreeHandle<RTCGeometryTy> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                                   rtcReleaseGeometry);
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   solids.positions.data(), 0, sizeof(glm::vec3),
                                   solids.positions.size() - 1);
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   triangles.data(), 0, sizeof(Solids::Triangle), triangles.size());
        if (id == cut_out_geometry) {
            rtcSetGeometryUserData(geometry.get(), &solids);
            rtcSetGeometryIntersectFilterFunction(geometry.get(), pass_through_holes);
        }
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometryByID(tree.get(), geometry.get(), id);
    }

    [[nodiscard]] RayHit trace(const Ray& ray, float reach) const {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        const RTCHit nearest = cast(ray, 0, reach, context);
        if (nearest.geomID == RTC_INVALID_GEOMETRY_ID) {
            return {};
        }
        const Face face = face_of(nearest, ray.direction);
        const RayHit hit = hit_on(face, ray, reach);
        if (!hit.from_behind) {
            return hit;
        }
        // A sheet is often two faces back to back, and Embree may name either.
        const float doubt = 1e-5F * (hit.distance + glm::length(ray.origin) / glm::length(ray.direction));
        FaceSearch search{context, ray.direction, face};
        search.context.filter = keep_foremost;
        cast(ray, std::max(hit.distance - doubt, 0.0F), hit.distance + doubt, search.context);
        return search.foremost == face ? hit : hit_on(search.foremost, ray, reach);
    }

    RTCHit cast(const Ray& ray, float from, float to, RTCIntersectContext& context) const {
        RTCRayHit query{};
        query.ray = {ray.origin.x,
                     ray.origin.y,
                     ray.origin.z,
                     from,
                     ray.direction.x,
                     ray.direction.y,
                     ray.direction.z,
                     0,
                     to,
                     ~0U,
                     0,
                     0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(tree.get(), &context, &query);
        return query.hit;
    }

    [[nodiscard]] RayHit hit_on(const Face& face, const Ray& ray, float reach) const {
        const auto& triangles = face.geometry == opaque_geometry ? solids.opaque : solids.cut_out;
        return solids.hit_on(triangles[face.triangle], ray, reach);
    }
};

RayScene::RayScene(const Scene& scene) : parts_(std::make_unique<Parts>(scene)) {}

RayScene::~RayScene() = default;

void RayScene::trace(std::span<const Ray> rays, float reach, std::span<RayHit> hits) const {
    for (std::size_t i = 0; i < std::min(rays.size(), hits.size()); ++i) {
        hits[i] = reach > 0 && is_traceable(rays[i]) ? parts_->trace(rays[i], reach) : RayHit{};
    }
}

Bounds RayScene::bounds() const {
    return parts_->solids.bounds;
}

std::size_t RayScene::triangle_count() const {
    return parts_->solids.opaque.size() + parts_->solids.cut_out.size();
}

}  // namespace rr::fx
