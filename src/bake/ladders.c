/* Decides which loops to generate, so that a few of a pack's serve every speed: steps on the spot, a brisk
 * walk, runs between the walk and the pack's own, side steps and backing. Speeds and times here are for the
 * standard leg. */
#include "bake/pack.h"

#include <string.h>

static const float treading_seconds = 0.82f;
/* Faster than side steps can be stretched to, the legs turn under the chest and walk. */
static const float side_step_seconds = 0.72f;
static const float side_step_speed = 0.7f;

/* A walk is made up to this many times as fast, in no more than two rungs, and to no more than this speed.
 * Its steps lengthen by the root of that, up to this. */
static const float briskest_ratio = 2.2f;
static const float briskest_side_step = 1.35f;
static const float briskest_walk = 1.62f;
static const float longest_steps = 1.14f;
static const float least_ratio = 1.22f; /* between rungs, for another to be worth having */
static const float run_ratio = 1.42f;

/* A person's slowest run: its speed, its stride's seconds, and how many fewer for each metre a second more.
 */
static const float slowest_run = 2.25f;
static const float slow_run_seconds = 0.76f;
static const float seconds_of_speed = 0.035f;
static const float own_cadence = 0.12f; /* the share of the pack's own in it */
static const float most_run_duty = 0.42f;
/* How much of the pack's run is in it. */
static const float slow_legs = 0.36f;
static const float slow_trunk = 0.4f;
static const float slow_arms = 0.5f;
static const float slow_forearms = 1;
static const float slow_calm = 0.25f;

/* Backing is the forward gait played in reverse, on steps this much shorter and quicker. */
static const float backing_stride = 0.8f;
static const float backing_seconds = 0.92f;
static const float backing_calm = 0.35f;

/* The slowest or the fastest of a stance's own loops of some gaits that go a way; -1 for none. */
static int32_t find_loop(const amble_bake *bake, const char *stance, float way, bool runs, bool fastest) {
    int32_t found = -1;
    for (int32_t i = 0; i < bake->take_count; i++) {
        const amb_take *take = &bake->takes[i];
        if (take->kind == AMBLE_KIND_GAIT && !(take->flags & AMB_CLIP_CUT) &&
            (take->gait >= AMBLE_GAIT_RUN) == runs && strcmp(take->stance, stance) == 0 &&
            fabsf(amb_wrap(vec3_heading(take->travel[0]) - way)) < AMB_SAME_WAY &&
            amb_take_cadence(take).steps &&
            (found < 0 ||
             (vec3_length(take->travel[0]) > vec3_length(bake->takes[found].travel[0])) == fastest)) {
            found = i;
        }
    }
    return found;
}

static amb_rung walk_at(const amble_bake *bake, int32_t walk, int32_t run, float ratio) {
    amb_cadence own = amb_take_cadence(&bake->takes[walk]);
    amb_rung rung = {.slower = walk,
                     .faster = walk,
                     .speed = own.speed * ratio,
                     .seconds = own.seconds * amb_min(sqrtf(ratio), longest_steps) / ratio,
                     .duty = amb_max(own.duty - 0.04f * (ratio - 1), amb_min(own.duty, 0.55f)),
                     .gait = AMBLE_GAIT_WALK};
    /* A stance that has only a run borrows the plain walk's legs, and holds its arms as it does at a run. */
    if (run >= 0 && strcmp(bake->takes[walk].stance, bake->takes[run].stance) != 0) {
        rung.faster = run;
        rung.trunk = slow_trunk;
        rung.arms = rung.forearms = 1;
        rung.calm = 0.7f;
    }
    return rung;
}

static amb_rung run_at(const amble_bake *bake, int32_t walk, int32_t run, float speed) {
    amb_cadence slower = amb_take_cadence(&bake->takes[walk]);
    amb_cadence faster = amb_take_cadence(&bake->takes[run]);
    float pace = amb_pace_of(&bake->takes[run].build);
    float share =
        amb_clamp((speed - slowest_run * pace) / amb_max(faster.speed - slowest_run * pace, 0.1f), 0, 1);
    float usual = (slow_run_seconds - seconds_of_speed * (speed / pace - slowest_run)) * pace;
    bool borrows = strcmp(bake->takes[walk].stance, bake->takes[run].stance) != 0;
    amb_rung rung = {.slower = walk,
                     .faster = run,
                     .legs = amb_lerp(slow_legs, 1, share),
                     .trunk = amb_lerp(slow_trunk, 1, share),
                     .arms = borrows ? 1 : amb_lerp(slow_arms, 1, share),
                     .forearms = borrows ? 1 : amb_lerp(slow_forearms, 1, share),
                     .calm = slow_calm * (1 - share),
                     .speed = speed,
                     .seconds = amb_lerp(usual, faster.seconds, amb_lerp(own_cadence, 1, share * share)),
                     .gait = AMBLE_GAIT_RUN};
    /* A foot stays down for as much ground as it does in the two. */
    float ground = amb_lerp(slower.speed * slower.seconds * slower.duty,
                            faster.speed * faster.seconds * faster.duty, rung.legs);
    rung.duty = amb_clamp(ground / (speed * rung.seconds), faster.duty, amb_max(most_run_duty, faster.duty));
    return rung;
}

static bool add_backing(amble_bake *bake, amb_rung rung) {
    rung.reversed = true;
    rung.speed *= backing_stride / backing_seconds;
    rung.seconds *= backing_seconds;
    rung.trunk /= 3;
    rung.calm = amb_lerp(rung.calm, 1, backing_calm);
    return amb_bake_add_rung(bake, &rung);
}

static bool fill_walks(amble_bake *bake, int32_t walk, int32_t run, bool backs) {
    const amb_take *take = &bake->takes[walk];
    float speed = vec3_length(take->travel[0]);
    float most = amb_min(briskest_ratio, briskest_walk * amb_pace_of(&take->build) / speed);
    most = fabsf(take->travel[0].x) > fabsf(take->travel[0].z) ? amb_min(most, briskest_side_step) : most;
    most = run >= 0 ? amb_min(most, vec3_length(bake->takes[run].travel[0]) / least_ratio / speed) : most;
    amb_rung own = walk_at(bake, walk, run, 1);
    amb_rung brisk = walk_at(bake, walk, run, most);
    return (own.faster == walk || amb_bake_add_rung(bake, &own)) && (!backs || add_backing(bake, own)) &&
           (most < least_ratio || (amb_bake_add_rung(bake, &brisk) && (!backs || add_backing(bake, brisk))));
}

static bool fill_runs(amble_bake *bake, int32_t walk, int32_t run, bool backs) {
    float own = vec3_length(bake->takes[run].travel[0]);
    float speed = amb_max(slowest_run * amb_pace_of(&bake->takes[run].build),
                          walk == run ? 0 : least_ratio * vec3_length(bake->takes[walk].travel[0]));
    bool enough = true;
    for (int32_t rungs = 0; enough && speed * least_ratio < own && rungs < 6; rungs++) {
        amb_rung rung = run_at(bake, walk, run, speed);
        enough = amb_bake_add_rung(bake, &rung) && (!backs || rungs > 1 || add_backing(bake, rung));
        backs = backs && rungs == 0;
        speed *= run_ratio;
    }
    return enough && (!backs || add_backing(bake, run_at(bake, walk, run, amb_min(speed, own))));
}

static bool fill_way(amble_bake *bake, const char *stance, float way) {
    int32_t run = find_loop(bake, stance, way, true, false);
    int32_t walk = find_loop(bake, stance, way, false, true);
    walk = walk < 0 && run >= 0 ? find_loop(bake, "", way, false, true) : walk;
    bool ahead = fabsf(way) < AMB_SAME_WAY;
    if (walk < 0) {
        return run < 0 || fill_runs(bake, run, run, false);
    }
    return (
        fill_walks(bake, walk, run, ahead && find_loop(bake, stance, AMB_PI, false, true) < 0) &&
        (run < 0 || fill_runs(bake, walk, run, ahead && find_loop(bake, stance, AMB_PI, true, true) < 0)));
}

static bool add_treading(amble_bake *bake, const char *stance) {
    int32_t walk = find_loop(bake, stance, 0, false, false);
    int32_t from = walk >= 0 ? walk : find_loop(bake, stance, 0, true, false);
    for (int32_t i = bake->take_count - 1; i >= 0; i--) {
        const amb_take *take = &bake->takes[i];
        bool cut =
            take->kind == AMBLE_KIND_TAKE && take->part == AMBLE_GAIT_STAND && (take->flags & AMB_CLIP_LOOP);
        if ((take->kind == AMBLE_KIND_IDLE || cut) && strcmp(take->stance, stance) == 0) {
            bool stands =
                take->down[0][AMB_LEFT] == AMB_FOOT_DOWN && take->down[0][AMB_RIGHT] == AMB_FOOT_DOWN;
            from = stands ? i : -1;
        }
    }
    if (from < 0) {
        return true;
    }
    float pace = amb_pace_of(&bake->takes[from].build);
    bool enough = amb_bake_add_treading(bake, from, treading_seconds * pace, 0);
    bool moves = walk >= 0 || find_loop(bake, stance, 0, true, false) >= 0;
    for (int32_t side = 0; enough && moves && side < AMB_SIDES; side++) {
        float left = side == AMB_LEFT ? 1.0f : -1.0f;
        int32_t image = find_loop(bake, stance, -left * AMB_PI / 2, false, false);
        if (find_loop(bake, stance, left * AMB_PI / 2, false, false) < 0 &&
            (image < 0 || *stance || !(bake->takes[image].flags & AMB_CLIP_MIRRORED))) {
            enough =
                amb_bake_add_treading(bake, from, side_step_seconds * pace, left * side_step_speed * pace);
        }
    }
    return enough;
}

bool amb_bake_fill_ladders(amble_bake *bake) {
    bool enough = true;
    for (int32_t stance = 0; enough && stance < bake->stance_count; stance++) {
        enough = add_treading(bake, bake->stances[stance]);
        for (int32_t i = 0; enough && i < bake->take_count; i++) {
            /* Once for each way: at its slowest run, or failing that at its fastest walk. */
            const char *name = bake->stances[stance];
            float way = bake->takes[i].kind == AMBLE_KIND_GAIT ? vec3_heading(bake->takes[i].travel[0]) : 0;
            int32_t run = find_loop(bake, name, way, true, false);
            enough =
                i != (run >= 0 ? run : find_loop(bake, name, way, false, true)) || fill_way(bake, name, way);
        }
    }
    return enough;
}
