#include "joint.hpp"

#include "query.hpp"

namespace amb {
namespace {

using JPH::Quat;
using JPH::Vec3;

/* Radians a second at which friction lets a joint creep. Less makes it slower to break free. */
constexpr float CREEP = 0.01f;

/* The times by which a slack joint's friction grows as the body sets. */
constexpr float SETTING = 20;

/* Friction and a muscle are found again when they come out this many times too strong. Less costs time. */
constexpr float FRICTION_ERROR = 3, STRENGTH_ERROR = 1.25f;

/* Radians of excess that can wait for the next step, and the most that one correction takes back. */
constexpr float SLIGHT = 0.005f, LARGEST_CORRECTION = 0.5f;

/* Seconds over which a soft end gives way again. Flesh returns little of what it takes, and with less a limb
 * would bounce off its end. */
constexpr float RECOIL = 0.05f;

/* Radians, or their sines. A range under this is none. */
constexpr float NO_RANGE = 1e-4f;

/* The cosine of half a swing that is nearly half a turn, where a twist means nothing. */
constexpr float LEAST_COSINE = 0.05f;

Vec3 to_vector(JPH::QuatArg turn) {
    const Quat near = turn.EnsureWPositive();
    const float sine = near.GetXYZ().Length();
    return near.GetXYZ() * (sine > NO_RANGE ? 2 * JPH::ATan2(sine, near.GetW()) / sine : 2);
}

} // namespace

Joint::Joint(const amble_part &parent, const amble_part &part)
    : plan_(part.joint),
      parent_frame_(to_jolt(parent.turn).Conjugated() * to_jolt(plan_.middle) * to_jolt(plan_.axes)),
      child_frame_(to_jolt(part.turn).Conjugated() * to_jolt(plan_.axes)),
      most_y_(JPH::Sin(plan_.swing_y / 2)), most_z_(JPH::Sin(plan_.swing_z / 2)) {
}

void Joint::drive(const amble_muscle &muscle) {
    muscle_ = muscle;
    if (muscle.strength > 0 && muscle.stiffness > 0) {
        const Quat axes = to_jolt(plan_.axes);
        target_ = (to_jolt(plan_.middle) * axes).Conjugated() * to_jolt(muscle.target) * axes;
    }
}

Quat Joint::turn_of(JPH::QuatArg parent_frame, JPH::QuatArg child) const {
    return (parent_frame.Conjugated() * child * child_frame_).EnsureWPositive();
}

/* The axes are the joint's. An `outward` of zero is found, and any other is kept. Each swing's range is the
 * oval's whole extent that way, so the three together hold the joint as amb_joint_confine does. */
void Joint::measure(JPH::QuatArg turn, Vec3 &outward, Angle angles[3]) const {
    const float x = turn.GetX(), y = turn.GetY(), z = turn.GetZ(), w = turn.GetW();
    const float cosine = std::sqrt(x * x + w * w);
    const Vec3 swing = cosine > NO_RANGE ? Vec3(0, w * y - x * z, w * z + x * y) / cosine : Vec3(0, y, z);
    const float scale = 1 / std::max(cosine, LEAST_COSINE);
    const Vec3 along = turn.RotateAxisX();
    const Vec3 twist_axis = (Vec3::sAxisX() + along) * (scale * scale / 2);
    angles[0] = {twist_axis, 2 * JPH::ATan2(x, w), plan_.twist, plan_.soft};

    const bool is_oval = std::min(most_y_, most_z_) > NO_RANGE;
    if (outward == Vec3::sZero()) {
        const Vec3 normal = is_oval ? swing * Vec3(0, most_z_ / most_y_, most_y_ / most_z_) : Vec3::sZero();
        outward = normal.NormalizedOr(Vec3::sAxisY());
    }
    for (uint32_t i = 1; i < 3; i++) {
        const Vec3 direction = i == 1 ? outward : Vec3::sAxisX().Cross(outward);
        const Vec3 axis = direction + scale * swing.Cross(direction);
        const float range = (direction * Vec3(0, most_y_, most_z_)).Length();
        angles[i] = {axis - axis.DotV(along) * twist_axis, 2 * scale * direction.Dot(swing),
                     2 * scale * range, i == 2 && is_oval ? 0 : plan_.soft};
    }
}

void Joint::take_pose(JPH::QuatArg frame, JPH::QuatArg turn) {
    const JPH::Mat44 to_world = JPH::Mat44::sRotation(frame);
    outward_ = Vec3::sZero();
    measure(turn, outward_, angles_);
    for (Angle &angle : angles_) {
        angle.axis = to_world.Multiply3x3(angle.axis);
        angle.soft = std::min(angle.soft, angle.range / 2);
    }
    const JPH::Mat44 axes({angles_[0].axis, 0}, {angles_[1].axis, 0}, {angles_[2].axis, 0}, {0, 0, 0, 1});
    if (!ways_.SetInversed3x3(axes.Transposed3x3())) {
        ways_ = to_world;
    }
}

void Joint::begin(JPH::QuatArg parent, JPH::QuatArg child, JPH::Vec3Arg spin, float seconds, float set) {
    const Quat frame = parent * parent_frame_, turn = turn_of(frame, child);
    take_pose(frame, turn);
    seconds_ = seconds;
    first_spin_ = spin;
    rubbing_ = plan_.friction * (muscle_.strength > 0 ? 1 : 1 + SETTING * set);
    for (uint32_t i = 0; i < 3; i++) {
        ends_[i] = end_at(i, spin);
    }
    pull_ = muscle_.strength > 0 && muscle_.stiffness > 0
                ? muscle_.stiffness * (frame * to_vector(target_ * turn.Conjugated()))
                : Vec3::sZero();
    friction_ = friction_at(spin);
    effort_ = effort_at(spin);
}

/* Toward that side, for the step to end within the range. An excess is left to the correction, which gives no
 * speed. */
float Joint::fastest_rate(uint32_t index, float side) const {
    const Angle &angle = angles_[index];
    return std::max(angle.range - side * angle.radians, 0.0f) / seconds_;
}

Joint::End Joint::end_at(uint32_t index, JPH::Vec3Arg spin) const {
    const Angle &angle = angles_[index];
    if (angle.range < NO_RANGE) {
        return {Zone::HELD, JPH::Sign(angle.radians)};
    }
    const float rate = angle.axis.Dot(spin), last = angle.radians + seconds_ * rate, side = JPH::Sign(last);
    if (side * rate > fastest_rate(index, side)) {
        return {Zone::HELD, side};
    }
    return {angle.soft > 0 && side * last > angle.range - angle.soft ? Zone::SOFT : Zone::FREE, side};
}

float Joint::friction_at(JPH::Vec3Arg spin) const {
    return rubbing_ / std::max(spin.Length(), CREEP);
}

float Joint::effort_at(JPH::Vec3Arg spin) const {
    if (muscle_.strength <= 0) {
        return 0;
    }
    const float torque = (pull_ - (muscle_.damping + seconds_ * muscle_.stiffness) * spin).Length();
    return muscle_.strength / std::max(torque, muscle_.strength);
}

bool Joint::let_go(JPH::Vec3Arg holding_impulse) {
    bool changed = false;
    for (uint32_t i = 0; i < 3; i++) {
        End &end = ends_[i];
        if (end.zone == Zone::HELD && angles_[i].range >= NO_RANGE &&
            end.side * ways_.GetColumn3(i).Dot(holding_impulse) > 0) {
            end.zone = angles_[i].soft > 0 ? Zone::SOFT : Zone::FREE;
            changed = true;
        }
    }
    return changed;
}

bool Joint::review(JPH::Vec3Arg spin) {
    bool changed = false;
    for (uint32_t i = 0; i < 3; i++) {
        End &end = ends_[i];
        if (end.zone != Zone::HELD) {
            const End next = end_at(i, spin);
            changed |= next.zone != end.zone || (next.zone != Zone::FREE && next.side != end.side);
            end = next;
        }
    }
    const float friction = friction_at(spin), effort = effort_at(spin);
    if (friction_ > FRICTION_ERROR * friction || effort_ > STRENGTH_ERROR * effort) {
        friction_ = friction;
        effort_ = effort;
        return true;
    }
    return changed;
}

void Joint::resist(Resistance &resistance) const {
    const float muscle = effort_ * (muscle_.damping + seconds_ * muscle_.stiffness);
    resistance = {JPH::Mat44::sScale(seconds_ * (plan_.viscosity + friction_ + muscle)),
                  seconds_ * effort_ * pull_, ways_};
    for (uint32_t i = 0; i < 3; i++) {
        const Angle &angle = angles_[i];
        const float side = ends_[i].side;
        if (ends_[i].zone != Zone::FREE && angle.soft > 0) {
            const float depth = std::min(side * angle.radians - angle.range, 0.0f) + angle.soft;
            const float recoil = side * angle.axis.Dot(first_spin_) < 0 ? RECOIL : 0;
            const float stiffness = seconds_ * plan_.stiffness;
            resistance.damping += outer(stiffness * (seconds_ + recoil) * angle.axis, angle.axis);
            resistance.impulse -= stiffness * depth * side * angle.axis;
        }
        if (ends_[i].zone == Zone::HELD) {
            resistance.held |= 1U << i;
            resistance.held_spin += side * fastest_rate(i, side) * ways_.GetColumn3(i);
        }
    }
}

void Joint::follow(JPH::QuatArg parent, JPH::QuatArg child, Resistance &resistance) {
    const Quat frame = parent * parent_frame_;
    take_pose(frame, turn_of(frame, child));
    resistance.ways = ways_;
    resistance.held = 0;
    for (uint32_t i = 0; i < 3; i++) {
        resistance.held |= static_cast<uint32_t>(std::abs(angles_[i].radians) >= angles_[i].range - SLIGHT)
                           << i;
    }
}

bool Joint::correct(JPH::QuatArg parent, JPH::QuatArg child, Resistance &resistance) const {
    Angle angles[3];
    Vec3 outward = outward_;
    measure(turn_of(parent * parent_frame_, child), outward, angles);
    const uint32_t held = resistance.held;
    resistance.held_spin = Vec3::sZero();
    for (uint32_t i = 0; i < 3; i++) {
        const float excess = std::abs(angles[i].radians) - angles[i].range;
        resistance.held |= static_cast<uint32_t>(excess > SLIGHT) << i;
        if (excess > 0 && (resistance.held >> i & 1U)) {
            resistance.held_spin -=
                JPH::Sign(angles[i].radians) * std::min(excess, LARGEST_CORRECTION) * ways_.GetColumn3(i);
        }
    }
    return resistance.held != held;
}

} // namespace amb
