/* A humanoid's body: blows, staggers, falls and getting up. The tuning's `body` says whether it has one.
 * None of these calls belongs between the halves of a step, and each gives AMBLE_ERROR_NOT_HUMANOID for a
 * creature, whose falls are for amble/ragdoll.h. A character's first blow or seat allocates about 18 KB. */
#ifndef AMBLE_BODY_H
#define AMBLE_BODY_H

#include "pose.h"
#include "ragdoll.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum amble_strength {
    AMBLE_STRENGTH_SMALL,    /* a punch of 14 newton-seconds */
    AMBLE_STRENGTH_BIG,      /* one of 22 that floors; on an arm or a foot it only swings the limb */
    AMBLE_STRENGTH_SHOT,     /* 30, and the body curls in */
    AMBLE_STRENGTH_BIG_SHOT, /* 70, which curls and floors it */
    AMBLE_STRENGTH_IMPULSE   /* a push of the blow's `impulse` */
} amble_strength;

typedef struct amble_blow {
    uint32_t size;
    int32_t strength; /* amble_strength; default small */
    float impulse;    /* newton-seconds, 0 to 100,000 */
    /* The amble_body_part that takes it, in its middle if `at` is left unset. Default -1: the one nearest to
     * `at`, or else the chest. */
    int32_t part;
    amble_point at; /* default: x is AMBLE_UNSET */
    /* The way that it travels, of any length. Zero (default) comes from the front. A punch on a body that
     * stands is levelled by half. */
    amble_vec3 direction;
    bool limp; /* if it floors, the body falls senseless and does not put out its hands; default false */
} amble_blow;

void amble_blow_defaults(amble_blow *blow, size_t size);

/* Lands a blow, with a `hit` event. The upper body takes a light one while the character goes on with what it
 * was doing. By the tuning's `body`, more staggers it and more again floors it; blows that come close
 * together add up. One on a lying body moves it. A reaction ends with `recovered`, and a fall with `fell`.
 * With no physics, or no body, the character says `failed`, once. */
amble_status amble_strike(amble_world *world, amble_id id, const amble_blow *blow);

/* Floors it with no blow, and with the motion that it has. */
amble_status amble_fall(amble_world *world, amble_id id, bool limp);

typedef enum amble_recovery {
    AMBLE_RECOVERY_GET_UP,    /* the get-up that best fits how it lies; with none in its sets, the blend */
    AMBLE_RECOVERY_QUICK,     /* the same, but the quickest that fits */
    AMBLE_RECOVERY_BLEND,     /* to standing in 0.8 s, where it lies */
    AMBLE_RECOVERY_BLEND_BACK /* the same, where it stood */
} amble_recovery;

/* Raises a floored character, once it has come to rest; for any other it does nothing. It says `started` and
 * `done`, named "get-up", and then `recovered`. Each gives the place and the facing.
 *
 * From a fall until `recovered` Amble moves the place, whatever the mover, and amble_place is ignored. The
 * velocity asked and a go-to wait. Acts are refused as AMBLE_ERROR_BUSY, and actions and jumps fail. */
amble_status amble_recover(amble_world *world, amble_id id, int32_t recovery);

/* For a game that runs a ragdoll of its own: the character lets go as in a fall, but Amble does not move it.
 * Neither this call nor the next needs physics. */
amble_status amble_go_limp(amble_world *world, amble_id id);

/* Gives a limp character the pose that it is to show, and to recover from: as amble_pose and
 * amble_get_placement would have it. Its place goes under the hips. AMBLE_ERROR_ORDER if it is not limp. */
amble_status amble_give_pose(amble_world *world, amble_id id, const amble_transform *joints, int32_t count,
                             const amble_placement *placement);

typedef enum amble_phase {
    AMBLE_PHASE_STAND,
    AMBLE_PHASE_REACT, /* to a blow, on its feet */
    AMBLE_PHASE_FALL,
    AMBLE_PHASE_DOWN, /* it has said `fell` */
    AMBLE_PHASE_LIMP,
    AMBLE_PHASE_RISE
} amble_phase;

/* Its name in lower case, such as "react"; "" for a value that is no phase. */
const char *amble_phase_name(int32_t phase);

typedef struct amble_body {
    uint32_t size;
    int32_t phase;   /* amble_phase */
    float seconds;   /* in that phase; 0 while it stands */
    float since_hit; /* seconds since the last blow or fall; likewise */
    float load;      /* newton-seconds of recent blows, to which the next is added */
    float tone;      /* of its trunk: 1 while it stands, and 0 once it is slack */
    bool asleep;
} amble_body;

amble_status amble_get_body(const amble_world *world, amble_id id, amble_body *body, size_t size);

/* Its eighteen parts as they are drawn, in any phase. With amble_rig_get_plan they are its hit boxes. It
 * counts as posing the character: see pose.h on threads. */
amble_status amble_get_parts(const amble_world *world, amble_id id, amble_parts *parts, size_t size);

typedef struct amble_struck {
    uint32_t size;
    int32_t part;
    uint64_t owner; /* a character's id, or an amble_ragdoll */
    float share;    /* of the travel, that was free */
    amble_vec3 normal;
    amble_point point;
} amble_struck;

/* The first part that a ray meets, of any ragdoll or any character whose body is not off, on any back end.
 * `ignored` is an owner to pass through, or 0. The level does not stop it. AMBLE_ERROR_NOT_FOUND for a miss.
 * It counts as posing the characters that are near the ray. */
amble_status amble_cast_at_bodies(const amble_world *world, amble_point from, amble_vec3 travel,
                                  uint64_t ignored, amble_struck *struck, size_t size);

#ifdef __cplusplus
}
#endif

#endif
