#include "registration.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace amb {
namespace {

std::mutex mutex;
size_t holders;
JPH::Factory *our_factory; /* null if the game registered Jolt */

} // namespace

Registration::Registration() {
    const std::lock_guard<std::mutex> lock(mutex);
    holders++;
    if (JPH::Factory::sInstance) {
        return;
    }
#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
    if (!JPH::Allocate) {
        JPH::RegisterDefaultAllocator();
    }
#endif
    JPH::Factory::sInstance = our_factory = new JPH::Factory;
    JPH::RegisterTypes();
}

Registration::~Registration() {
    const std::lock_guard<std::mutex> lock(mutex);
    if (--holders > 0 || !our_factory) {
        return;
    }
    /* A game that has since put in a factory of its own has taken the registration over. */
    if (JPH::Factory::sInstance == our_factory) {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }
    delete our_factory;
    our_factory = nullptr;
}

} // namespace amb
