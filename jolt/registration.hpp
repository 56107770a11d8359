/* Jolt keeps its allocator, its factory and its table of shapes in globals. */
#ifndef AMB_JOLT_REGISTRATION_HPP
#define AMB_JOLT_REGISTRATION_HPP

namespace amb {

/* While any of these lives, Jolt is registered. What the game has registered is left alone. */
class Registration {
  public:
    Registration();
    ~Registration();
    Registration(const Registration &) = delete;
    Registration &operator=(const Registration &) = delete;
};

} // namespace amb

#endif
