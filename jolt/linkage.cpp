#include "linkage.hpp"

#include "part.h"
#include "query.hpp"

#include <Jolt/Physics/IslandBuilder.h>
#include <Jolt/Physics/LargeIslandSplitter.h>

namespace amb {
namespace {

using JPH::Vec3;

/* Jolt's rounds in each collision step, for whatever touches a ragdoll. More make its contacts firmer. */
constexpr uint32_t VELOCITY_ROUNDS = 10, POSITION_ROUNDS = 4;

/* Ends and stops are reviewed in every third round, and up to this many times in it. */
constexpr uint32_t ROUNDS_PER_REVIEW = 3, MOST_REVIEWS = 4;

/* A body lies while something bears it and no part is faster than these metres a second. Between these
 * seconds of that it sets, as the built-in solver's does, so that a slow sag or roll comes to rest and is not
 * cut off by sleep. The seconds of landing never count, and motion undoes the count this many times as fast.
 */
constexpr float LYING_SPEED = 0.8f, FIRST_SETTING = 0.4f, LAST_SETTING = 1.2f, LANDING = 0.7f, ROUSING = 20;

/* The share of its spin that a part loses in a second once the body has set. */
constexpr float SET_DRAG = 20;

/* A part may be thrown this many times as fast as the fastest one goes. */
constexpr float WHIP = 2;

/* Radians that a part may turn by in a step, beyond which its pivot's arc is not followed; and the most in a
 * shift. */
constexpr float LONGEST_ARC = 0.3f;

/* Metres of error. Under the first there is none. Over the second the tree is built anew from the poses, up
 * to so many times in a round. Over the third a limb may have been put through the level. */
constexpr float CLOSED = 2e-5f, ROUGH = 0.004f, TORN = 0.02f;
constexpr uint32_t MOST_SHIFTS = 4;

/* Metres of error that a radian counts for. */
constexpr float LEVER = 0.1f;

struct Settings final : JPH::ConstraintSettings {
    Settings() {
        mEnabled = false;
        mNumVelocityStepsOverride = VELOCITY_ROUNDS;
        mNumPositionStepsOverride = POSITION_ROUNDS;
    }
};

Vec3 limited(JPH::Vec3Arg v, float longest) {
    return v * (longest / std::max(v.Length(), longest));
}

/* What the velocity of a point at the end of an arm leaves out of its mean over a step. */
Vec3 arc_of(JPH::Vec3Arg spin, JPH::Vec3Arg arm, float seconds) {
    const Vec3 turn = limited(seconds * spin, LONGEST_ARC);
    return turn.Cross(turn.Cross(arm)) / (2 * seconds);
}

} // namespace

Linkage::Linkage(const amble_body_plan &plan, JPH::Body *const *bodies)
    : Constraint(Settings()), parts_(static_cast<size_t>(plan.count)),
      tree_(static_cast<uint32_t>(plan.count)) {
    float mass = 0;
    for (int32_t i = 0; i < plan.count; i++) {
        mass += plan.parts[i].mass;
    }
    for (uint32_t i = 0; i < tree_.count(); i++) {
        const amble_part &planned = plan.parts[i];
        const amb_part_facts facts = amb_part_facts_of(&plan, static_cast<int32_t>(i));
        Part &part = parts_[i];
        part.body = bodies[i];
        part.inertia = to_jolt(facts.inertia);
        part.guard = Guard(to_jolt(facts.core), planned.radius, mass, plan.grip);
        part.pivot = part.parent_pivot = tree_[i].reach = tree_[i].closing = Vec3::sZero();
        tree_[i].mass = facts.mass;
        if (i > 0) {
            const amble_part &parent = plan.parts[planned.parent];
            tree_[i].parent = static_cast<uint32_t>(planned.parent);
            part.pivot = to_jolt(planned.turn).InverseRotate(-to_jolt(planned.centre));
            part.parent_pivot =
                to_jolt(parent.turn).InverseRotate(to_jolt(planned.joint.pivot) - to_jolt(parent.centre));
            part.joint = Joint(parent, planned);
        }
    }
}

void Linkage::drive(const amble_muscle *muscles) {
    for (uint32_t i = 1; i < tree_.count(); i++) {
        parts_[i].joint.drive(muscles[i]);
    }
}

void Linkage::note_placed() {
    placed_ = true;
    closed_ = false;
}

void Linkage::rouse() {
    lying_seconds_ = loose_seconds_ = 0;
}

void Linkage::count_lying(bool lies, float seconds) {
    loose_seconds_ = std::min(loose_seconds_ + seconds, LANDING + LAST_SETTING);
    lying_seconds_ = std::clamp(lying_seconds_ + (lies ? seconds : -ROUSING * seconds), 0.0f,
                                std::max(loose_seconds_ - LANDING, 0.0f));
    const float share =
        std::clamp((lying_seconds_ - FIRST_SETTING) / (LAST_SETTING - FIRST_SETTING), 0.0f, 1.0f);
    set_ = share * share;
}

/* A contact on the far side of a face would keep a part there, so until it is back it is a sensor. */
void Linkage::free_beyond(bool active) {
    const uint32_t sensors = active ? beyond_ : 0;
    for (uint32_t i = 0; sensors != sensors_ && i < tree_.count(); i++) {
        parts_[i].body->SetIsSensor((sensors >> i & 1U) != 0);
    }
    sensors_ = sensors;
    beyond_ = 0;
}

void Linkage::prepare(const JPH::PhysicsSystem &system, float seconds) {
    surroundings_.clear();
    const bool active = IsActive();
    free_beyond(active);
    if (!active) {
        return;
    }
    JPH::AABox box;
    float fastest = 0;
    for (Part &part : parts_) {
        part.first_spin = part.body->GetAngularVelocity();
        box.Encapsulate(part.body->GetWorldSpaceBounds());
        fastest = std::max(fastest, part.body->GetLinearVelocity().LengthSq());
    }
    count_lying(fastest < LYING_SPEED * LYING_SPEED && std::exchange(borne_, false), seconds);
    box.ExpandBy(Vec3::sReplicate(WHIP * std::sqrt(fastest) * seconds));
    surroundings_.gather(system, *parts_[0].body, box);
}

bool Linkage::IsActive() const {
    return GetEnabled() &&
           std::any_of(parts_.begin(), parts_.end(), [](const Part &part) { return part.body->IsActive(); });
}

void Linkage::BuildIslands(JPH::uint32 index, JPH::IslandBuilder &islands, JPH::BodyManager &bodies) {
    for (const Part &part : parts_) {
        if (!part.body->IsActive()) {
            bodies.ActivateBodies(&part.body->GetID(), 1);
        }
    }
    const uint32_t first = parts_[0].body->GetIndexInActiveBodiesInternal();
    for (const Part &part : parts_) {
        islands.LinkBodies(first, part.body->GetIndexInActiveBodiesInternal());
    }
    islands.LinkConstraint(index, first, first);
}

JPH::uint Linkage::BuildIslandSplits(JPH::LargeIslandSplitter &splitter) const {
    for (const Part &part : parts_) {
        splitter.AssignToNonParallelSplit(part.body);
    }
    return JPH::LargeIslandSplitter::cNonParallelSplitIdx;
}

void Linkage::take_pose(uint32_t index) {
    const Part &part = parts_[index];
    Link &link = tree_[index];
    const JPH::Mat44 rotation = JPH::Mat44::sRotation(part.body->GetRotation());
    link.inertia = rotation.PreScaled(part.inertia).Multiply3x3RightTransposed(rotation);
    link.centre = -rotation.Multiply3x3(part.pivot);
    if (index > 0) {
        link.reach = tree_[link.parent].centre + parts_[link.parent].body->GetRotation() * part.parent_pivot;
    }
    link.changed = true;
}

/* Velocities may not be read here, since gravity is being added to them on other threads. */
void Linkage::SetupVelocityConstraint(float seconds) {
    round_ = 0;
    for (uint32_t i = 0; i < tree_.count(); i++) {
        Part &part = parts_[i];
        Link &link = tree_[i];
        take_pose(i);
        link.apart = link.joined = {};
        part.guard.begin(*part.body, link, seconds);
        if (i == 0) {
            continue;
        }
        const Part &parent = parts_[link.parent];
        const Vec3 arm = link.reach - tree_[link.parent].centre;
        /* Without the arcs, closing the joints afterwards would brake a spinning body. */
        link.closing =
            arc_of(parent.first_spin, arm, seconds) + arc_of(part.first_spin, link.centre, seconds);
        part.joint.begin(parent.body->GetRotation(), part.body->GetRotation(),
                         part.first_spin - parent.first_spin, seconds, set_);
        part.joint.resist(link.joint);
    }
    placed_ = placed_ && find_crossings();
}

/* Follows the limbs out from the first part. What lies beyond a face of the level is drawn back through it.
 */
bool Linkage::find_crossings() {
    struct Crossing {
        bool found;
        Plane plane; /* from the part's centre */
    } crossings[AMBLE_MOST_PARTS] = {};
    bool any = false;
    for (uint32_t i = 0; i < tree_.count() && !surroundings_.is_empty(); i++) {
        const Link &link = tree_[i];
        const JPH::RVec3 centre = parts_[i].body->GetCenterOfMassPosition();
        Crossing &crossing = crossings[i];
        if (i > 0) {
            const Vec3 parent(parts_[link.parent].body->GetCenterOfMassPosition() - centre);
            crossing = crossings[link.parent];
            crossing.plane.distance -= crossing.found ? crossing.plane.normal.Dot(parent) : 0;
            crossing.found = crossing.found ||
                             surroundings_.cross(centre, parent, -link.centre, crossing.plane) ||
                             surroundings_.cross(centre, -link.centre, Vec3::sZero(), crossing.plane);
        }
        beyond_ |= static_cast<uint32_t>(crossing.found && crossing.plane.distance < 0) << i;
        any |= parts_[i].guard.draw_back(surroundings_, link, crossing.found ? &crossing.plane : nullptr);
    }
    return any;
}

/* Adds what has been done to the bodies since the last round, and says whether anything has. */
bool Linkage::take_velocities() {
    bool changed = false;
    for (uint32_t i = 0; i < tree_.count(); i++) {
        Link &link = tree_[i];
        const JPH::MotionProperties &body = *parts_[i].body->GetMotionProperties();
        if (round_ > 0 && body.GetLinearVelocity() != link.joined.velocity) {
            parts_[i].guard.touch();
            borne_ = body.GetGravityFactor() > 0;
            changed = true;
        }
        link.apart.velocity += body.GetLinearVelocity() - link.joined.velocity;
        link.apart.spin += body.GetAngularVelocity() - link.joined.spin;
        link.joined = {body.GetLinearVelocity(), body.GetAngularVelocity()};
    }
    return changed;
}

bool Linkage::review() {
    bool changed = false;
    for (uint32_t i = 0; i < tree_.count(); i++) {
        Link &link = tree_[i];
        Part &part = parts_[i];
        link.changed = !surroundings_.is_empty() && part.guard.review(surroundings_, *part.body, link);
        if (i > 0 && part.joint.review(tree_.joint_spin(i))) {
            part.joint.resist(link.joint);
            link.changed = true;
        }
        changed |= link.changed;
    }
    return changed;
}

/* An end or a stop that pulls could throw the body, so none is left that does. */
void Linkage::solve() {
    for (bool changed = true; changed;) {
        tree_.solve();
        changed = false;
        for (uint32_t i = 0; i < tree_.count(); i++) {
            Link &link = tree_[i];
            Part &part = parts_[i];
            link.changed = !link.stops.empty() && part.guard.let_go(link);
            if (link.joint.held && part.joint.let_go(tree_.holding_impulse(i))) {
                part.joint.resist(link.joint);
                link.changed = true;
            }
            changed |= link.changed;
        }
    }
}

/* A NaN in one of Jolt's bodies would spread to the game's whole world. */
bool Linkage::is_sound() {
    Vec3 sum = Vec3::sZero();
    for (uint32_t i = 0; i < tree_.count(); i++) {
        sum += tree_[i].joined.velocity.Abs() + tree_[i].joined.spin.Abs();
    }
    return sum.GetX() + sum.GetY() + sum.GetZ() < 1e9f;
}

bool Linkage::SolveVelocityConstraint(float seconds) {
    const bool changed = take_velocities();
    const uint32_t round = round_++;
    if (!changed && round > 0) {
        return false;
    }
    for (uint32_t i = 0; round == 0 && i < tree_.count(); i++) {
        tree_[i].apart.spin -= std::min(set_ * SET_DRAG * seconds, 1.0f) * parts_[i].first_spin;
    }
    solve();
    for (uint32_t i = 0; round % ROUNDS_PER_REVIEW == 0 && i < MOST_REVIEWS && review(); i++) {
        solve();
    }
    const bool sound = is_sound();
    for (uint32_t i = 0; i < tree_.count(); i++) {
        Motion &joined = tree_[i].joined;
        JPH::MotionProperties &body = *parts_[i].body->GetMotionProperties();
        if (sound) {
            body.AddLinearVelocityStep(joined.velocity - body.GetLinearVelocity());
            body.AddAngularVelocityStep(joined.spin - body.GetAngularVelocity());
        }
        joined = {body.GetLinearVelocity(), body.GetAngularVelocity()};
    }
    return true;
}

/* It closes the joints wholly, whatever share the game has set. */
bool Linkage::SolvePositionConstraint(float /*seconds*/, float /*share*/) {
    const bool moved = close_joints();
    for (Part &part : parts_) {
        part.closed = {part.body->GetCenterOfMassPosition(), part.body->GetRotation()};
    }
    closed_ = true;
    return moved;
}

Pose Linkage::pose_of(uint32_t part) const {
    const JPH::Body &body = *parts_[part].body;
    return closed_ ? parts_[part].closed : Pose{body.GetCenterOfMassPosition(), body.GetRotation()};
}

void Linkage::follow_poses() {
    for (uint32_t i = 0; i < tree_.count(); i++) {
        take_pose(i);
        if (i > 0) {
            parts_[i].joint.follow(parts_[tree_[i].parent].body->GetRotation(), parts_[i].body->GetRotation(),
                                   tree_[i].joint);
        }
    }
}

/* Tells the tree what is to be put right, and gives the metres of the worst. */
float Linkage::find_errors() {
    float worst = 0;
    for (uint32_t i = 0; i < tree_.count(); i++) {
        Link &link = tree_[i];
        Part &part = parts_[i];
        if (!surroundings_.is_empty()) {
            worst = std::max(worst, JPH::Square(part.guard.correct(surroundings_, *part.body, link)));
        }
        if (i > 0) {
            const JPH::Body &child = *part.body, &parent = *parts_[link.parent].body;
            link.closing = Vec3(parent.GetCenterOfMassPosition() - child.GetCenterOfMassPosition()) +
                           parent.GetRotation() * part.parent_pivot - child.GetRotation() * part.pivot;
            link.changed |= part.joint.correct(parent.GetRotation(), child.GetRotation(), link.joint);
            worst = std::max({worst, link.closing.LengthSq(), (LEVER * link.joint.held_spin).LengthSq()});
        }
    }
    return std::sqrt(worst);
}

/* A straight limb answers a small error with a great turn, so then only a share of the whole is taken. */
bool Linkage::shift() {
    tree_.solve_shifts();
    if (!is_sound()) {
        return false;
    }
    float longest = LONGEST_ARC;
    for (uint32_t i = 0; i < tree_.count(); i++) {
        longest = std::max(longest, tree_[i].joined.spin.Length());
    }
    for (uint32_t i = 0; i < tree_.count(); i++) {
        parts_[i].body->AddPositionStep(LONGEST_ARC / longest * tree_[i].joined.velocity);
        parts_[i].body->AddRotationStep(LONGEST_ARC / longest * tree_[i].joined.spin);
    }
    return true;
}

bool Linkage::close_joints() {
    for (uint32_t i = 0; i < MOST_SHIFTS; i++) {
        const float error = find_errors();
        if (error < ROUGH) {
            return (error > CLOSED && shift()) || i > 0;
        }
        follow_poses();
        find_errors();
        shift();
        placed_ |= error > TORN;
    }
    return true;
}

JPH::Ref<JPH::ConstraintSettings> Linkage::GetConstraintSettings() const {
    auto *settings = new Settings;
    ToConstraintSettings(*settings);
    return settings;
}

} // namespace amb
