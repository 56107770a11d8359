#include "view_player.h"

#include "base/maths.h"
#include "report.h"

#include <string.h>

/* Metres: a jump is this high for legs this long, and is scaled to the character's. */
static const float jump_height = 0.7f;
static const float usual_leg = 0.85f;

/* Metres ahead, for those legs and for any. A longer reach lets the key be pressed earlier in a run. */
static const float obstacle_reach = 6, furthest_obstacle = 30;

static const float staggering_push = 50;                       /* newton-seconds */
static const float furthest_click = 200;                       /* metres */
static const float running_pace = 3.3f, sprinting_pace = 5.5f; /* metres a second, for those legs */

static amble_motion motion_of(const play *game) {
    amble_motion motion = {.stance = ""};
    (void)amble_get_motion(play_world(game), play_character_at(game, 0).id, &motion, sizeof motion);
    return motion;
}

/* Returns how many acts there are, and names the one at `place` if there is one. */
static int32_t list_acts(const play_character *hero, int32_t place, const char **name) {
    int32_t count = 0;
    for (size_t slot = 0; slot < CHARACTER_SETS; slot++) {
        const amble_set *set = hero->sets[slot];
        amble_clip_info clip;
        for (int32_t i = 0; set && amble_set_get_clip(set, i, &clip, sizeof clip) == AMBLE_OK; i++) {
            if (clip.kind == AMBLE_KIND_ACT && count++ == place) {
                *name = clip.name;
            }
        }
    }
    return count;
}

/* Null if the sets have none. */
static const char *chosen_act(const player *user, const play *game) {
    play_character hero = play_character_at(game, 0);
    const char *name = NULL;
    int32_t count = list_acts(&hero, -1, &name);
    if (count > 0) {
        list_acts(&hero, (user->act % count + count) % count, &name);
    }
    return name;
}

/* One that both sets have counts at its last place, so that going round cannot come back to it early. */
static const char *stance_after(const play_character *hero, const char *stance) {
    const char *next = "";
    bool follows = !*stance;
    for (size_t slot = 0; slot < CHARACTER_SETS; slot++) {
        amble_set_info info = {0};
        if (hero->sets[slot]) {
            amble_set_get_info(hero->sets[slot], &info, sizeof info);
        }
        for (int32_t i = 1; i < info.stance_count; i++) {
            bool same = strcmp(info.stances[i], stance) == 0;
            next = same ? "" : follows ? info.stances[i] : next;
            follows = same;
        }
    }
    return next;
}

/* The library has accepted all the rest of the tuning before, and the stance is one of the sets' own. */
void player_choose(player *user, play *game, controls *input) {
    play_character hero = play_character_at(game, 0);
    amble_motion motion = motion_of(game);
    amble_tuning tuning;
    if ((input->toggle_hold || input->toggle_driver) &&
        amble_get_tuning(play_world(game), hero.id, &tuning) == AMBLE_OK) {
        tuning.hold_feet ^= input->toggle_hold;
        if (input->toggle_driver) {
            tuning.driver = motion.driver == AMBLE_DRIVER_TAKES ? AMBLE_DRIVER_CLIPS : AMBLE_DRIVER_TAKES;
        }
        (void)amble_tune(play_world(game), hero.id, &tuning);
    }
    if (input->next_stance) {
        (void)amble_set_stance(play_world(game), hero.id, stance_after(&hero, motion.stance), NULL);
    }
    user->act += input->act_shift;
    input->act_shift = 0;
    input->toggle_hold = input->toggle_driver = input->next_stance = false;
}

static bool heed_the_act_keys(const player *user, play *game, const controls *input, amble_error *error) {
    if (input->stop_act) {
        return play_take_over(game, &(script_line){.kind = LINE_STOP_ACT}, error);
    }
    scripted_act act = {.action = -1};
    amble_act_defaults(&act.desc, sizeof act.desc);
    amble_motion motion = motion_of(game);
    bool busy = motion.crossing || motion.state == AMBLE_STATE_DOWN || motion.state == AMBLE_STATE_GET_UP;
    act.desc.clip = input->act && !busy ? chosen_act(user, game) : NULL;
    if (vec3_length(input->pull) > 0 && !input->keep_facing) {
        act.desc.direction = vec3_heading(input->pull);
    }
    return !act.desc.clip || play_take_over(game, &(script_line){.kind = LINE_ACT, .act = &act}, error);
}

static bool take_obstacle(play *game, amble_error *error) {
    play_character hero = play_character_at(game, 0);
    float reach = amb_min(obstacle_reach * hero.body->info.leg_length / usual_leg, furthest_obstacle);
    amble_obstacle ahead;
    if (amble_find_obstacle(play_world(game), hero.id, reach, &ahead, sizeof ahead) != AMBLE_OK ||
        ahead.action < 0) {
        return true;
    }
    const scripted_act act = {.action = ahead.action, .has_object = true, .object = ahead.object};
    return play_take_over(game, &(script_line){.kind = LINE_ACT, .act = &act}, error);
}

/* A blow comes from the camera's side. */
static bool heed_the_body_keys(play *game, const controls *input, amble_error *error) {
    static const int32_t strengths[] = {AMBLE_STRENGTH_SMALL, AMBLE_STRENGTH_IMPULSE, AMBLE_STRENGTH_BIG};
    if (play_character_at(game, 0).body->info.not_humanoid) {
        return true;
    }
    script_line line = {.kind = input->blow ? LINE_HIT : LINE_RECOVER};
    amble_blow_defaults(&line.blow, sizeof line.blow);
    line.blow.strength = strengths[amb_max_int(input->blow - 1, 0)];
    line.blow.impulse = staggering_push;
    line.blow.direction = vec3_scale(direction_toward(input->yaw, 0), -1);
    return !(input->blow || input->recover || vec3_length(input->pull) > 0) ||
           play_take_over(game, &line, error);
}

static void shoot(const play *game, amble_point from, amble_vec3 ray) {
    amble_struck struck;
    if (amble_cast_at_bodies(play_world(game), from, ray, 0, &struck, sizeof struck) == AMBLE_OK) {
        amble_blow blow;
        amble_blow_defaults(&blow, sizeof blow);
        blow.strength = AMBLE_STRENGTH_SHOT;
        blow.at = struck.point;
        blow.direction = ray;
        (void)amble_strike(play_world(game), struck.owner, &blow);
    }
}

bool player_send(player *user, play *game, controls *input, const camera *eye, const amble_physics *physics,
                 amble_error *error) {
    input->clicked = false;
    amble_point from =
        point_add(eye->target, vec3_scale(direction_toward(eye->yaw, eye->pitch), eye->distance));
    amble_vec3 ray = vec3_scale(camera_ray(eye, input->click[0], input->click[1]), furthest_click);
    amble_hit hit = {0};
    bool met = physics->cast_ray(physics->user, from, ray, &hit);
    if (input->shoots) {
        shoot(game, from, vec3_scale(ray, met ? hit.share : 1));
    }
    if (!met || input->shoots) {
        return true;
    }
    user->spot = point_add(from, vec3_scale(ray, hit.share));
    user->go = (scripted_go){.points = &user->spot, .count = 1};
    amble_go_defaults(&user->go.desc, sizeof user->go.desc);
    float size = sqrtf(play_character_at(game, 0).body->info.leg_length / usual_leg);
    user->go.desc.pace = input->gait == AMBLE_GAIT_WALK
                             ? AMBLE_UNSET
                             : size * (input->gait == AMBLE_GAIT_RUN ? running_pace : sprinting_pace);
    user->go.desc.facing = input->keep_facing ? user->kept_facing : AMBLE_UNSET;
    user->steers = user->sent = true;
    return play_take_over(game, &(script_line){.kind = LINE_GO_TO, .go = &user->go}, error);
}

bool player_steer(player *user, play *game, controls *input, amble_error *error) {
    user->kept_facing = input->keep_facing ? user->kept_facing : motion_of(game).facing;
    user->steers |= vec3_length(input->pull) > 0 || input->keep_facing || input->jump || input->act ||
                    input->get_over || input->blow || input->recover || input->mount || input->seat_move;
    user->sent = (user->sent || input->mount) && vec3_length(input->pull) == 0;
    amble_motion motion = motion_of(game);
    bool rides = input->mount || motion.state == AMBLE_STATE_SEATED;
    const script_line stick = {.kind = LINE_STICK,
                               .velocity = {input->pull.x, input->pull.z},
                               .gait = input->gait,
                               .has_facing = input->keep_facing,
                               .facing = user->kept_facing};
    const script_line jump = {.kind = LINE_JUMP,
                              .height =
                                  jump_height * play_character_at(game, 0).body->info.leg_length / usual_leg};
    bool sound = user->steers && rides
                     ? player_ride(game, input, &motion, error) && heed_the_body_keys(game, input, error)
                     : !user->steers || ((user->sent || play_take_over(game, &stick, error)) &&
                                         (!input->jump || play_take_over(game, &jump, error)) &&
                                         (!input->get_over || take_obstacle(game, error)) &&
                                         heed_the_act_keys(user, game, input, error) &&
                                         heed_the_body_keys(game, input, error));
    input->blow = input->seat_move = 0;
    input->mount = input->recover = input->get_over = input->jump = input->act = input->stop_act = false;
    return sound;
}

void player_caption(const player *user, const play *game, char text[PLAYER_CAPTION_SIZE]) {
    amble_motion motion = motion_of(game);
    amble_tuning tuning = {0};
    (void)amble_get_tuning(play_world(game), play_character_at(game, 0).id, &tuning);
    const char *act = chosen_act(user, game);
    (void)snprintf(text, PLAYER_CAPTION_SIZE, "by %s%s%s%.60s%s%.80s", driver_names[motion.driver],
                   tuning.hold_feet ? "" : "  feet not held", *motion.stance ? "  stance: " : "",
                   motion.stance, act ? "  act: " : "", act ? act : "");
}
