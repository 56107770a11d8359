#include "tree.hpp"

namespace amb {
namespace {

using JPH::Mat44;
using JPH::Vec3;

/* A share of an inertia's size that is taken to be rounding, and below which no way's energy may fall. */
constexpr float ROUNDING = 1e-6f;

/* Combines the ways so that each has a unit of energy and no two share any. An inverse would do the same
 * job, but loses a light hand in single precision once a stop has tied it to the floor. */
Mat44 free_ways(JPH::Mat44Arg inertia, JPH::Mat44Arg ways, uint32_t held) {
    const float least = ROUNDING * (inertia(0, 0) + inertia(1, 1) + inertia(2, 2));
    Vec3 free[3], momenta[3];
    for (uint32_t i = 0; i < 3; i++) {
        free[i] = momenta[i] = Vec3::sZero();
        if (held >> i & 1U) {
            continue;
        }
        Vec3 way = ways.GetColumn3(i);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            way -= free[earlier] * momenta[earlier].DotV(way);
        }
        const Vec3 momentum = inertia.Multiply3x3(way) + least * way;
        const float scale = 1 / std::sqrt(std::max(way.Dot(momentum), FLT_MIN));
        free[i] = scale * way;
        momenta[i] = scale * momentum;
    }
    return {{free[0], 0}, {free[1], 0}, {free[2], 0}, JPH::Vec4::sZero()};
}

} // namespace

void Tree::solve() {
    fold_inertias();
    gather_momenta(1);
    fold_momenta(1);
    unfold();
}

void Tree::solve_shifts() {
    fold_inertias();
    gather_momenta(0);
    fold_momenta(0);
    unfold();
}

/* Only the links that have changed, and those that they hang from. */
void Tree::fold_inertias() {
    for (uint32_t i = count() - 1; i > 0; i--) {
        links_[links_[i].parent].changed |= links_[i].changed;
    }
    if (!links_[0].changed) {
        return;
    }
    for (uint32_t i = 0; i < count(); i++) {
        const Link &link = links_[i];
        if (!link.changed) {
            continue;
        }
        Inertia &own = folds_[i].own;
        const Mat44 centre = Mat44::sCrossProduct(link.centre);
        own.mixed = link.mass * centre;
        own.angular = link.inertia - own.mixed.Multiply3x3(centre);
        own.linear = Mat44::sScale(link.mass);
        for (const Stop &stop : link.stops) {
            const Mat44 arm = Mat44::sCrossProduct(stop.arm);
            const Mat44 linear = Mat44::sScale(stop.sliding_mass) +
                                 outer((stop.mass - stop.sliding_mass) * stop.normal, stop.normal);
            const Mat44 mixed = arm.Multiply3x3(linear);
            own.angular = own.angular - mixed.Multiply3x3(arm);
            own.mixed += mixed;
            own.linear += linear;
        }
    }
    for (uint32_t i = count(); i-- > 0;) {
        if (links_[i].changed) {
            fold_inertia(i);
        }
        if (i > 0 && links_[links_[i].parent].changed) {
            Inertia &parent = folds_[links_[i].parent].own;
            parent.angular += folds_[i].passed.angular;
            parent.mixed += folds_[i].passed.mixed;
            parent.linear += folds_[i].passed.linear;
        }
        links_[i].changed = false;
    }
    root_free_ = free_ways(folds_[0].passed.linear, Mat44::sIdentity(), 0);
}

void Tree::fold_inertia(uint32_t index) {
    const Resistance &joint = links_[index].joint;
    Fold &fold = folds_[index];
    const Inertia &own = fold.own;
    fold.free = free_ways(own.angular + joint.damping, joint.ways, joint.held);
    const Mat44 free_rows = fold.free.Transposed3x3();
    fold.free_angular = free_rows.Multiply3x3(own.angular);
    fold.free_mixed = free_rows.Multiply3x3(own.mixed);
    const Mat44 angular_rows = fold.free_angular.Transposed3x3();
    const Mat44 angular = own.angular - angular_rows.Multiply3x3(fold.free_angular);
    const Mat44 mixed = own.mixed - angular_rows.Multiply3x3(fold.free_mixed);
    const Mat44 reach = Mat44::sCrossProduct(links_[index].reach);
    Inertia &passed = fold.passed;
    passed.linear = own.linear - fold.free_mixed.Transposed3x3().Multiply3x3(fold.free_mixed);
    passed.mixed = mixed + reach.Multiply3x3(passed.linear);
    passed.angular = angular + reach.Multiply3x3(mixed.Transposed3x3()) - passed.mixed.Multiply3x3(reach);
}

/* `pushing` is 1 for velocities and 0 for shifts. */
void Tree::gather_momenta(float pushing) {
    for (uint32_t i = 0; i < count(); i++) {
        const Link &link = links_[i];
        Fold &fold = folds_[i];
        fold.drift = i > 0 ? folds_[link.parent].drift + link.closing : Vec3::sZero();
        fold.momentum = link.mass * (pushing * link.apart.velocity - fold.drift);
        fold.angular_momentum =
            link.inertia.Multiply3x3(pushing * link.apart.spin) + link.centre.Cross(fold.momentum);
        for (const Stop &stop : link.stops) {
            const Vec3 velocity = stop.velocity - fold.drift;
            const Vec3 momentum = stop.sliding_mass * velocity +
                                  (stop.mass - stop.sliding_mass) * stop.normal.DotV(velocity) * stop.normal;
            fold.momentum += momentum;
            fold.angular_momentum += stop.arm.Cross(momentum);
        }
    }
}

void Tree::fold_momenta(float pushing) {
    for (uint32_t i = count(); i-- > 0;) {
        const Link &link = links_[i];
        Fold &fold = folds_[i];
        Vec3 angular_momentum = fold.angular_momentum, momentum = fold.momentum;
        Vec3 impulse = pushing * link.joint.impulse;
        if (link.joint.held) {
            angular_momentum -= fold.own.angular.Multiply3x3(link.joint.held_spin);
            momentum -= fold.own.mixed.Multiply3x3Transposed(link.joint.held_spin);
            impulse -= link.joint.damping.Multiply3x3(link.joint.held_spin);
        }
        fold.excited = fold.free.Multiply3x3Transposed(angular_momentum + impulse);
        angular_momentum -= fold.free_angular.Multiply3x3Transposed(fold.excited);
        momentum -= fold.free_mixed.Multiply3x3Transposed(fold.excited);
        if (i > 0) {
            folds_[link.parent].angular_momentum += angular_momentum + link.reach.Cross(momentum);
            folds_[link.parent].momentum += momentum;
        } else {
            fold.pivot_velocity = root_free_.Multiply3x3(root_free_.Multiply3x3Transposed(momentum));
        }
    }
}

void Tree::unfold() {
    for (uint32_t i = 0; i < count(); i++) {
        Link &link = links_[i];
        Fold &fold = folds_[i];
        Vec3 spin = Vec3::sZero();
        if (i > 0) {
            spin = links_[link.parent].joined.spin;
            fold.pivot_velocity = folds_[link.parent].pivot_velocity + spin.Cross(link.reach);
        }
        spin +=
            link.joint.held_spin + fold.free.Multiply3x3(fold.excited - fold.free_angular.Multiply3x3(spin) -
                                                         fold.free_mixed.Multiply3x3(fold.pivot_velocity));
        link.joined = {fold.pivot_velocity + fold.drift + spin.Cross(link.centre), spin};
    }
}

Vec3 Tree::holding_impulse(uint32_t index) const {
    const Link &link = links_[index];
    const Fold &fold = folds_[index];
    return fold.own.angular.Multiply3x3(link.joined.spin) + fold.own.mixed.Multiply3x3(fold.pivot_velocity) -
           fold.angular_momentum + link.joint.damping.Multiply3x3(joint_spin(index)) - link.joint.impulse;
}

} // namespace amb
