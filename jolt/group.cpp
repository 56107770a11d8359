#include "group.hpp"

#include <amble/plan.h>

#include <new>

namespace amb {
namespace {

/* Jolt's GroupFilterTable parts any two bodies that have the same group and different filters, so these are
 * far from the numbers that a game counts up to. */
constexpr uint32_t FIRST_GROUP = 0xA0000000;

constexpr uint32_t PARTS = AMBLE_MOST_PARTS;

class PartFilter final : public JPH::GroupFilter {
  public:
    PartFilter() {
        SetEmbedded();
    }
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override {
        return a.GetGroupFilter() != b.GetGroupFilter() || a.GetGroupID() / PARTS != b.GetGroupID() / PARTS ||
               (a.GetSubGroupID() >> b.GetGroupID() % PARTS & 1U) != 0;
    }
};

/* It is never destroyed, since a game's system may be a global that goes after it. */
const PartFilter *part_filter() {
    alignas(PartFilter) static unsigned char room[sizeof(PartFilter)];
    static const PartFilter *const filter = ::new (room) PartFilter;
    return filter;
}

} // namespace

JPH::CollisionGroup group_of_part(JPH::BodyID first, uint32_t part, uint32_t meets) {
    return {part_filter(), FIRST_GROUP + first.GetIndex() * PARTS + part, meets};
}

bool is_part(const JPH::Body &body) {
    return body.GetCollisionGroup().GetGroupFilter() == part_filter();
}

} // namespace amb
