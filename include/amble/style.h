/* Styles: the manner in which a character walks, runs and stands, laid over whatever its driver plays. */
#ifndef AMBLE_STYLE_H
#define AMBLE_STYLE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The first four multiply, and are neutral at 1. The rest add, and are neutral at 0. The ranges are those
 * that a composed style is clamped to. Angles are in radians, though their ranges are told in degrees. */
typedef enum amble_factor {
    /* The stride's factors. They fade out at a stand, in the air and in acts. */
    AMBLE_FACTOR_TEMPO,     /* steps a second, 0.4 to 2.5 */
    AMBLE_FACTOR_STRIDE,    /* the length of a step, 0.3 to 1.6 */
    AMBLE_FACTOR_ARM_SWING, /* 0 to 2; at 0 each arm stays as its clip carries it on average */
    AMBLE_FACTOR_KNEE_LIFT, /* 0.3, a shuffle, to 2, a high step */
    AMBLE_FACTOR_BOUNCE,    /* leg lengths more that the hips rise and fall in a step, 0 to 0.1 */
    AMBLE_FACTOR_SWAY,      /* the hips turn with each step, and the chest against them; 0 to 20 degrees */
    AMBLE_FACTOR_ROCK,      /* the trunk rolls over the standing leg, 0 to 15 degrees */
    /* The posture, which always shows. */
    AMBLE_FACTOR_LEAN,        /* forward, from the waist; -30 to 30 degrees */
    AMBLE_FACTOR_SPINE_CURVE, /* rounds the back, or under 0 arches it; -25 to 30 degrees */
    AMBLE_FACTOR_HEAD_PITCH,  /* down, -40 to 40 degrees */
    /* The arms' carriage, which shows except in acts. */
    AMBLE_FACTOR_ARM_FORWARD, /* -30 to 60 degrees */
    AMBLE_FACTOR_ARM_OUT,     /* from the ribs, -10 to 45 degrees */
    AMBLE_FACTOR_ELBOW,       /* more bend, -10 to 80 degrees; an arm that is bent already takes less of it */
    AMBLE_FACTOR_COUNT
} amble_factor;

/* The length of an array of factors, which leaves room for those of later releases. */
enum { AMBLE_FACTOR_ROOM = 24 };

typedef struct amble_factor_info {
    uint32_t size;
    const char *name; /* in lower case, such as "arm_swing"; it lasts for ever */
    float neutral, least, most;
    bool multiplies;
    bool is_angle;
} amble_factor_info;

/* For a panel of sliders. `factor` is an amble_factor. */
amble_status amble_get_factor_info(int32_t factor, amble_factor_info *info, size_t size);

typedef enum amble_emotion {
    AMBLE_EMOTION_NONE,
    AMBLE_EMOTION_HAPPY, /* as the preset "cheerful" */
    AMBLE_EMOTION_SAD,   /* "dejected" */
    AMBLE_EMOTION_ANGRY  /* "furious" */
} amble_emotion;

/* How a kind of body moves; it does not change the body. Each is 0 to 1, and by default 0.5, which is
 * neutral. */
typedef struct amble_style_build {
    float maturity;   /* a child from 0.4 down, and elderly from 0.75 up */
    float femininity; /* masculine to feminine */
    float mass;       /* light to heavy */
    float muscle;     /* soft to athletic */
} amble_style_build;

/* The preset, the factors, the build and the emotion are equal layers: they are multiplied or added, and the
 * result is clamped. The defaults are the neutral style, which changes no bit of any motion. */
typedef struct amble_style_desc {
    uint32_t size;
    /* "neutral", "cheerful", "dejected", "furious", "elderly", "toddler", "heavy", "sneak", "proud", "march",
     * or one that was added to the world. Null (default) and "" are none. */
    const char *preset;
    float
        factors[AMBLE_FACTOR_ROOM]; /* by amble_factor; any finite number, but none that multiplies under 0 */
    amble_style_build build;
    int32_t emotion;        /* amble_emotion */
    float emotion_strength; /* 0 to (default) 1 */
    float blend;            /* seconds in which it takes over, 0 to 10; default 0.5 */
} amble_style_desc;

void amble_style_defaults(amble_style_desc *desc, size_t size);

/* Replaces a character's style, between steps. It lasts through teleports, amble_rest and changes of sets.
 *
 * Speed follows the feet: a character that its motion carries goes at the velocity asked times the tempo
 * times the stride, on the clips of the velocity as asked. Under AMBLE_MOVER_SPRING and AMBLE_MOVER_GAME, and
 * along the game's own path, the speed holds, and only the ratio of tempo to stride shows.
 *
 * A creature takes only the tempo.
 *
 * An unknown preset gives a sentence that lists the nearest names, and changes nothing. */
amble_status amble_set_style(amble_world *world, amble_id id, const amble_style_desc *desc,
                             amble_error *error);

typedef struct amble_style {
    uint32_t size;
    float factors[AMBLE_FACTOR_ROOM]; /* composed and clamped */
    float blended[AMBLE_FACTOR_ROOM]; /* as far as the blend has come toward them */
    float speed_scale;                /* what a velocity asked is multiplied by, now */
} amble_style;

amble_status amble_get_style(const amble_world *world, amble_id id, amble_style *style, size_t size);

/* What a descriptor comes to, with no character: for one that is carried, once it has blended in. */
amble_status amble_compose_style(const amble_world *world, const amble_style_desc *desc, amble_style *style,
                                 size_t size, amble_error *error);

/* Gives what a descriptor comes to a name, of 1 to 63 bytes, in this world. The name is copied. It replaces
 * an added preset of that name, but cannot be one of the ten that are built in. Characters and snapshots hold
 * only composed factors, so none of them changes, and none needs the preset again. */
amble_status amble_add_style_preset(amble_world *world, const char *name, const amble_style_desc *desc,
                                    amble_error *error);

/* The ten that are built in, and then those added, in order; null past the last. A name lasts as long as the
 * world. A null world has the ten. */
const char *amble_style_preset_name(const amble_world *world, int32_t index);

#ifdef __cplusplus
}
#endif

#endif
