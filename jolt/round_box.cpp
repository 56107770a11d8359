#include "round_box.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace amb {
namespace {

/* Metres. A core that is thinner has no faces across that axis. */
constexpr float FLAT = 1e-4f;

/* Metres. A line is given as a triangle of half this width, since Jolt finds false contacts between a line
 * and a face that stands across it, such as a stair's riser. */
constexpr float SLIVER = 2e-5f;

class RoundSupport final : public JPH::ConvexShape::Support {
  public:
    RoundSupport(JPH::Vec3Arg core, float included, float excluded)
        : core_(core), included_(included), excluded_(excluded) {
    }
    JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const override {
        const JPH::Vec3 corner = core_ * direction.GetSign();
        return included_ > 0 ? corner + included_ * direction.NormalizedOr(JPH::Vec3::sZero()) : corner;
    }
    float GetConvexRadius() const override {
        return excluded_;
    }

  private:
    JPH::Vec3 core_;
    float included_, excluded_;
};

/* The nearest of Jolt's own shapes. */
JPH::RefConst<JPH::Shape> make_like(JPH::Vec3Arg core, float radius) {
    if (core.GetX() >= FLAT || core.GetZ() >= FLAT) {
        return new JPH::BoxShape(core + JPH::Vec3::sReplicate(radius), 0);
    }
    if (core.GetY() >= FLAT) {
        return new JPH::CapsuleShape(core.GetY(), radius);
    }
    return new JPH::SphereShape(radius);
}

/* It answers for contacts and rays, and leaves the rest to its like. */
class RoundBox final : public JPH::ConvexShape {
  public:
    JPH_OVERRIDE_NEW_DELETE

    RoundBox(JPH::Vec3Arg core, float radius)
        : ConvexShape(JPH::EShapeSubType::UserConvex8), core_(core), radius_(radius),
          like_(make_like(core, radius)) {
    }

    const Support *GetSupportFunction(ESupportMode mode, SupportBuffer &buffer,
                                      JPH::Vec3Arg scale) const override {
        const float radius = radius_ * scale.Abs().ReduceMin();
        const float included = mode == ESupportMode::IncludeConvexRadius ? radius : 0;
        return new (&buffer) RoundSupport(core_ * scale.Abs(), included, radius - included);
    }

    /* The core's face that looks most against the direction, moved out that way to the surface. */
    void GetSupportingFace(const JPH::SubShapeID & /*id*/, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                           JPH::Mat44Arg transform, SupportingFace &face) const override {
        const JPH::Vec3 out = -direction.NormalizedOr(JPH::Vec3::sAxisY());
        const auto axis = static_cast<uint32_t>(out.Abs().GetHighestComponentIndex());
        const JPH::Mat44 halves = JPH::Mat44::sScale(core_ * scale.Abs());
        const float side = out.GetSign()[axis];
        const JPH::Vec3 middle = side * halves.GetColumn3(axis) + radius_ * scale.Abs().ReduceMin() * out;
        const JPH::Vec3 along = halves.GetColumn3((axis + 1) % 3);
        const JPH::Vec3 across = side * halves.GetColumn3((axis + 2) % 3);
        const bool is_long = !along.IsNearZero(FLAT * FLAT), is_wide = !across.IsNearZero(FLAT * FLAT);
        if (is_long && is_wide) {
            for (const JPH::Vec3 corner : {along + across, across - along, -along - across, along - across}) {
                face.push_back(transform * (middle + corner));
            }
        } else if (is_long || is_wide) {
            const JPH::Vec3 end = along + across, aside = SLIVER * out.Cross(end).Normalized();
            for (const JPH::Vec3 corner : {end + aside, -end, end - aside}) {
                face.push_back(transform * (middle + corner));
            }
        }
    }

    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID &id, JPH::Vec3Arg point) const override {
        const JPH::Vec3 inside = JPH::Vec3::sMax(-core_, JPH::Vec3::sMin(point, core_));
        return (point - inside).NormalizedOr(like_->GetSurfaceNormal(id, point));
    }
    JPH::AABox GetLocalBounds() const override {
        return like_->GetLocalBounds();
    }
    float GetInnerRadius() const override {
        return like_->GetInnerRadius();
    }
    JPH::MassProperties GetMassProperties() const override {
        return like_->GetMassProperties();
    }
    float GetVolume() const override {
        return like_->GetVolume();
    }
    Stats GetStats() const override {
        return {sizeof *this, 0};
    }
    void CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                 const JPH::CollideSoftBodyVertexIterator &vertices, JPH::uint count,
                                 int index) const override {
        like_->CollideSoftBodyVertices(transform, scale, vertices, count, index);
    }
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer *renderer, JPH::RMat44Arg transform, JPH::Vec3Arg scale,
              JPH::ColorArg colour, bool by_material, bool as_wires) const override {
        like_->Draw(renderer, transform, scale, colour, by_material, as_wires);
    }
#endif

  private:
    JPH::Vec3 core_;
    float radius_;
    JPH::RefConst<JPH::Shape> like_;
};

} // namespace

JPH::RefConst<JPH::Shape> make_round_box(JPH::Vec3Arg core, float radius) {
    if (radius < FLAT || core.ReduceMax() < FLAT) {
        return make_like(core, radius);
    }
    return new RoundBox(core, radius);
}

} // namespace amb
