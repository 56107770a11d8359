/* A character's settings: their defaults and their limits. */
#include "base/error.h"
#include "pose/warp.h"
#include "world/bodies.h"

#include <string.h>

/* The walker's sizes, in leg lengths. */
static const float radius_of_leg = 0.34f;
static const float height_of_leg = 2;
static const float step_of_leg = 0.42f;
/* Metres. Stairs are built for people, however short the legs that must climb them. */
static const float least_default_step = 0.25f;

/* The limits that amble/character.h gives. */
static const float longest_leash = 2;
static const float least_radius = 0.01f, most_radius = 10, most_height = 100;
static const float most_steepest = 1.5f;
static const float least_gravity = 0.1f, most_gravity = 100;
static const float slowest_gait = 0.01f, fastest = 1000;

void amble_character_defaults(amble_character_desc *desc, size_t size) {
    amble_character_desc defaults = {
        .seed = UINT32_MAX,
        .tuning = {.mover = AMBLE_MOVER_STEERED,
                   .leash = 0.25f,
                   .responsiveness = 0.6f,
                   .warp = AMB_WARP_LIMITS,
                   .step.stride = 1,
                   .walker = {.radius = AMBLE_FROM_RIG,
                              .height = AMBLE_FROM_RIG,
                              .step_height = AMBLE_FROM_RIG,
                              .steepest = 0.87f,
                              .gravity = 9.81f,
                              .on = true,
                              .heeds_walls = true},
                   .selector = {.acceleration = 7,
                                .braking = 8,
                                .turning = 6.5f,
                                .adjust = 1,
                                .least_spin = 0.45f,
                                .still = 0.1f},
                   .speeds = {AMBLE_UNSET, AMBLE_UNSET, AMBLE_UNSET},
                   .dead_zone = 0.15f,
                   .blend = 0.3f,
                   .leap_speed = 3,
                   .land_speed = 4,
                   .body = {.layer = AMBLE_USUAL_LAYER, .staggers_at = 35, .floors_at = 90},
                   .slow_on_stairs = true,
                   .hold_feet = true}};
    amb_sized_write(desc, size, &defaults, sizeof defaults);
}

/* A snapshot's bytes may be anything, and to read a bool that is neither 0 nor 1 is undefined. */
static bool is_flag(const bool *flag) {
    uint8_t byte = 0;
    memcpy(&byte, flag, sizeof byte);
    return byte <= 1;
}

static float or_usual(float speed) {
    return speed == AMBLE_UNSET ? 1 : speed;
}

amble_status amb_tuning_check(const amble_tuning *tuning) {
    const amble_walker *walker = &tuning->walker;
    const amble_selector *selector = &tuning->selector;
    const struct {
        float value, least, most;
    } ranges[] = {{tuning->leash, 0, longest_leash},
                  {tuning->responsiveness, 0, 1},
                  {walker->radius, least_radius, most_radius},
                  {walker->height, 2 * walker->radius, most_height},
                  {walker->step_height, 0, walker->height},
                  {walker->steepest, 0, most_steepest},
                  {walker->gravity, least_gravity, most_gravity},
                  {selector->acceleration, 0.1f, 100},
                  {selector->braking, 0.1f, 100},
                  {selector->turning, 0.1f, 30},
                  {selector->adjust, 0, 10},
                  {selector->least_spin, 0.05f, 3.1416f},
                  {selector->still, 0, 2},
                  {or_usual(tuning->speeds[0]), slowest_gait, fastest},
                  {or_usual(tuning->speeds[1]), slowest_gait, fastest},
                  {or_usual(tuning->speeds[2]), slowest_gait, fastest},
                  {tuning->dead_zone, 0, 1},
                  {tuning->blend, 0.02f, AMB_LONGEST_BLEND},
                  {tuning->leap_speed, 0, fastest},
                  {tuning->land_speed, 0, fastest},
                  {tuning->body.staggers_at, 0, 1e6f},
                  {tuning->body.floors_at, 0, 1e6f}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most)) {
            return isfinite(ranges[i].value) ? AMBLE_ERROR_RANGE : AMBLE_ERROR_NOT_FINITE;
        }
    }
    bool in_range = tuning->mover >= AMBLE_MOVER_STEERED && tuning->mover <= AMBLE_MOVER_GAME &&
                    tuning->driver >= AMBLE_DRIVER_FROM_SETS && tuning->driver <= AMBLE_DRIVER_CLIPS &&
                    (uint32_t)tuning->body.presence <= AMBLE_PRESENCE_OFF && is_flag(&tuning->hold_feet) &&
                    is_flag(&tuning->slow_on_stairs) && is_flag(&walker->on) &&
                    is_flag(&walker->heeds_walls) && is_flag(&walker->solid);
    return in_range ? amb_warp_check(&tuning->warp, &tuning->step) : AMBLE_ERROR_RANGE;
}

static void size_walker(amble_walker *walker, const amb_build *build) {
    if (walker->radius == AMBLE_FROM_RIG) {
        walker->radius =
            amb_clamp(amb_max(radius_of_leg * build->leg, build->girth), least_radius, most_radius);
    }
    if (walker->height == AMBLE_FROM_RIG) {
        /* A toy or a barrel still needs some capsule above the steps that it climbs. */
        float least = 2 * walker->radius + least_default_step;
        walker->height = amb_clamp(height_of_leg * build->leg, least, most_height);
    }
    if (walker->step_height == AMBLE_FROM_RIG) {
        walker->step_height = amb_clamp(step_of_leg * build->leg, least_default_step, walker->height);
    }
}

amble_status amb_tuning_take(const amble_tuning *given, const amb_build *build, amble_tuning *taken) {
    *taken = *given;
    /* Whatever the caller left in these would change the world's hash. */
    taken->walker.reserved = 0;
    memset(taken->reserved, 0, sizeof taken->reserved);
    memset(taken->reserved_words, 0, sizeof taken->reserved_words);
    size_walker(&taken->walker, build);
    return amb_tuning_check(taken);
}

amble_status amble_get_tuning(const amble_world *world, amble_id id, amble_tuning *tuning) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    const amb_character *character = tuning ? amb_find_any(world, id, &status) : NULL;
    if (character) {
        *tuning = amb_games_tuning(&character->state);
    }
    return status;
}

amble_status amble_tune(amble_world *world, amble_id id, const amble_tuning *tuning) {
    amble_status status = AMBLE_ERROR_ARGUMENT;
    amb_character *character = tuning ? amb_find_drawn(world, id, &status) : NULL;
    amble_tuning taken;
    status = character ? amb_tuning_take(tuning, character->cast.build, &taken) : status;
    if (!character || status != AMBLE_OK) {
        return status;
    }
    amble_body_tuning body = character->state.tuning.body;
    character->state.tuning.body = taken.body;
    status = amb_body_retune(world, character);
    if (status != AMBLE_OK) {
        character->state.tuning.body = body;
        return status;
    }
    /* An intent that was only read off the game's places ends with them. */
    amb_intent *intent = &character->state.mover.drive.intent;
    if (character->state.tuning.mover == AMBLE_MOVER_GAME && tuning->mover != AMBLE_MOVER_GAME &&
        !intent->given) {
        *intent = (amb_intent){0};
    }
    if (amb_follows_place(&character->state.tuning) && !amb_follows_place(&taken)) {
        amb_footing_take_gap(&character->state.mover.footing, &character->state.mover.gap);
    }
    character->state.tuning = taken;

    character->state.journey.loan = (amb_loan){0};
    amb_enrol(world, character);
    amb_cast_choose(&character->cast, (amble_driver)taken.driver, character->state.stance);
    return AMBLE_OK;
}

amble_status amble_set_detail(amble_world *world, amble_id id, int32_t detail) {
    amble_status status;
    amb_character *character = amb_find_drawn(world, id, &status);
    if (!character || (uint32_t)detail > AMBLE_DETAIL_STEP_ONLY) {
        return character ? AMBLE_ERROR_RANGE : status;
    }
    character->state.detail = (uint8_t)detail;
    return AMBLE_OK;
}
