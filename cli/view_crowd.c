#include "view_crowd.h"

#include "base/error.h"
#include "base/maths.h"
#include "bench.h"

#include <stdio.h>
#include <string.h>

static const float room_each = 7; /* square metres */
/* Metres from the eye, beyond which each detail after the first is taken. What is behind it is not posed. */
static const float detail_from[] = {12, 18, 28};
static const float behind_eye = 3;
static const double easing = 0.05;

bool onlookers_open(onlookers *crowd, play *game, int32_t count, amble_error *error) {
    const scene *moment = count > 0 ? play_scene(game, 1, error) : NULL;
    if (!moment) {
        return count == 0;
    }
    play_character first = play_character_at(game, 0);
    /* The play only reads its sets, and a world must count its references to them. */
    throng_desc desc = throng_of((amble_set *)first.sets[1], first.body->rig, count);
    desc.character.own_set = (amble_set *)first.sets[0];
    desc.character.position = moment->characters->placement.position;
    desc.character.tuning.walker.solid = true;
    desc.world.physics = moment->physics;
    desc.range = sqrtf(room_each * (float)count) / 2;
    desc.stays = desc.matrices = true;
    crowd->figure = first.body;
    if (!throng_open(&crowd->people, &desc, error)) {
        return false;
    }
    crowd->shown = amb_allocate(&crowd->people.arena, (size_t)count + (size_t)moment->character_count,
                                sizeof *crowd->shown);
    return crowd->shown || amb_fail_plainly(error, AMBLE_ERROR_MEMORY) == AMBLE_OK;
}

void onlookers_close(onlookers *crowd) {
    throng_close(&crowd->people);
}

static void ease(double *mean, double start) {
    double taken = bench_microseconds() - start;
    *mean = *mean > 0 ? *mean + easing * (taken - *mean) : taken;
}

void onlookers_step(onlookers *crowd, float seconds) {
    if (crowd->shown) {
        double start = bench_microseconds();
        throng_step(&crowd->people, seconds);
        ease(&crowd->step_us, start);
    }
}

static int32_t detail_at(amble_vec3 from_eye, amble_vec3 ahead) {
    int32_t detail = AMBLE_DETAIL_FULL;
    while (detail < AMBLE_DETAIL_NO_FEET && vec3_length(from_eye) > detail_from[detail]) {
        detail++;
    }
    return vec3_dot(from_eye, ahead) < -behind_eye ? AMBLE_DETAIL_STEP_ONLY : detail;
}

const scene *onlookers_show(onlookers *crowd, const scene *moment, amble_point eye, amble_vec3 ahead,
                            float between) {
    throng *people = &crowd->people;
    if (!crowd->shown) {
        return moment;
    }
    memset(crowd->details, 0, sizeof crowd->details);
    for (const amble_pose_request *each = people->poses; each < people->poses + people->desc.count; each++) {
        int32_t detail = detail_at(point_sub(each->placement.position, eye), ahead);
        (void)amble_set_detail(people->world, each->id, detail);
        crowd->details[detail]++;
    }
    double start = bench_microseconds();
    throng_pose(people, between);
    ease(&crowd->pose_us, start);
    crowd->moment = *moment;
    crowd->moment.characters =
        memcpy(crowd->shown, moment->characters, (size_t)moment->character_count * sizeof *crowd->shown);
    for (const amble_pose_request *each = people->poses; each < people->poses + people->desc.count; each++) {
        if (each->posed) {
            crowd->shown[crowd->moment.character_count++] = (scene_character){.model = crowd->figure->model,
                                                                              .joints = each->matrices,
                                                                              .placement = each->placement,
                                                                              .rig = crowd->figure->rig};
        }
    }
    return &crowd->moment;
}

void onlookers_caption(const onlookers *crowd, char caption[CROWD_CAPTION_SIZE]) {
    const int32_t *details = crowd->details;
    caption[0] = 0;
    if (crowd->shown) {
        (void)snprintf(caption, CROWD_CAPTION_SIZE,
                       "\ncrowd of %d: step %.2f ms, pose %.2f ms, %.1f us each\nby detail: %d full, %d, %d, "
                       "%d, %d unposed",
                       crowd->people.desc.count, crowd->step_us / 1000, crowd->pose_us / 1000,
                       (crowd->step_us + crowd->pose_us) / crowd->people.desc.count, details[0], details[1],
                       details[2], details[3], details[4]);
    }
}
