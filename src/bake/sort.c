/* Sorts a take into a part by what it does, and says what is doubtful about it. */
#include "bake/take.h"

/* A take belongs to the fastest gait that it keeps up for this many frames, or for a quarter of itself. */
enum { KEPT_UP_FRAMES = 36 };
/* Steps on the spot sway the body about; it is not walking until it goes this fast. */
static const float swaying_speed = 0.55f;

/* Locomotion has its pelvis above this share of its standing height, and a foot down, nearly all the time.
 * A runner goes lower through a sharp turn. */
static const float upright_height = 0.75f;
static const float running_height = 0.55f;
static const float least_upright_share = 0.85f;
static const float least_standing_share = 0.9f;

/* Steps a minute, for the standard leg, beyond which the frame time must be wrong. */
static const float slowest_cadence = 55;
static const float fastest_cadence = 300;

/* What it costs to play another performer than the lead: a change of style in mid-stride shows. */
static const float guest_reluctance = 0.35f;

typedef struct tally {
    int32_t at_least[AMBLE_GAIT_COUNT]; /* frames in each gait or a faster one */
    int32_t upright, supported, steps;
    float distance;
} tally;

static tally count_up(const amb_take *take) {
    tally counts = {0};
    bool runs = false;
    float pace = amb_pace_of(&take->build);
    for (int32_t frame = 0; frame < take->count; frame++) {
        float speed = vec3_length(vec3_flat(take->travel[frame])) / pace;
        int32_t gait = (int32_t)amb_gait_of_speed(speed < swaying_speed ? 0 : speed);
        for (int32_t slower = 0; slower <= gait; slower++) {
            counts.at_least[slower]++;
        }
        runs = runs || gait >= AMBLE_GAIT_RUN;
        counts.distance += speed / AMB_BAKE_RATE;
        counts.upright += take->poses[frame].pelvis.y >
                          (runs ? running_height : upright_height) * take->build.offsets[AMBLE_ROLE_HIPS].y;
        counts.supported += take->down[frame][AMB_LEFT] || take->down[frame][AMB_RIGHT];
        for (size_t side = 0; frame > 0 && gait > AMBLE_GAIT_STAND && side < AMB_SIDES; side++) {
            counts.steps += take->down[frame][side] && !take->down[frame - 1][side];
        }
    }
    return counts;
}

static void doubt_cadence(const amble_bake *bake, const amb_take *take, const tally *counts) {
    float minutes = (float)counts->at_least[AMBLE_GAIT_WALK] / AMB_BAKE_RATE / 60;
    float cadence =
        counts->steps >= 4 ? (float)counts->steps / minutes * amb_pace_of(&take->build) : slowest_cadence;
    if (cadence < slowest_cadence || cadence > fastest_cadence) {
        amb_bake_note(
            bake, "\"%s\" takes %.0f steps a minute, so its frame time may be wrong; a recipe can give it.",
            take->name, (double)cadence);
    }
}

static int32_t gait_of(const amb_take *take, const tally *counts) {
    int32_t gait = AMBLE_GAIT_COUNT - 1;
    while (gait > AMBLE_GAIT_STAND &&
           counts->at_least[gait] <= amb_min_int(KEPT_UP_FRAMES, take->count / 4)) {
        gait--;
    }
    bool strolls = counts->distance > AMB_WALKING_SPEED * (float)take->count / AMB_BAKE_RATE;
    return amb_max_int(gait, strolls ? AMBLE_GAIT_WALK : AMBLE_GAIT_STAND);
}

amble_status amb_take_sort(amble_bake *bake, amb_take *take, amble_error *error) {
    tally counts = count_up(take);
    doubt_cadence(bake, take, &counts);
    take->reluctance += take->performer != bake->lead ? guest_reluctance : 0;
    take->gait =
        (uint8_t)(take->part >= 0 && take->part < AMBLE_GAIT_COUNT ? take->part : gait_of(take, &counts));
    if (take->part != AMB_PART_UNSORTED || take->kind != AMBLE_KIND_TAKE) {
        return AMBLE_OK;
    }
    take->part = take->gait;
    const char *misfit = NULL;
    if ((float)counts.upright < least_upright_share * (float)take->count) {
        misfit = "is not upright";
    } else if (take->part == AMBLE_GAIT_STAND &&
               (float)counts.supported < least_standing_share * (float)take->count) {
        misfit = "goes nowhere and does not stand";
    }
    if (!misfit) {
        return AMBLE_OK;
    }
    amb_bake_note(bake, "\"%s\" %s, so it is kept in the part \"%s\", which locomotion does not play.",
                  take->name, misfit, AMB_OTHER_PART);
    return amb_bake_find_part(bake, AMB_OTHER_PART, &take->part, error);
}
