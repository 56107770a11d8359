#include "play.h"

#include "base/spring.h"
#include "garage.h"
#include "kit.h"
#include "shelf.h"
#include "stage.h"

#include <string.h>

/* A line is due at a step that starts this many seconds before it, so that 0.1 meets 6 / 60. */
static const double time_tolerance = 1e-6;

/* The overlays: a second of the path ahead, and twelve of the trail behind. */
enum { PATH_POINTS = 10, TRAIL_POINTS = 120, TRAIL_POINTS_A_SECOND = 10 };

/* Cameras ease after a place's height, which jumps on stairs: by this many seconds, and at most this many
 * metres behind. More is smoother, and lets a climber drift in the frame. */
static const float height_lag = 0.16f;
static const float height_leash = 0.25f;

typedef struct actor {
    pilot driver;
    kit carried;
    const body *character;
    amble_transform *joints;
    amble_matrix *matrices;
    amble_path_point path[PATH_POINTS];
    amble_point trail[TRAIL_POINTS];
    int32_t trail_count;
    double eased_height; /* of its place, for cameras */
    bool taken_over;     /* by the player, so the script leaves it alone */
} actor;

struct play {
    amb_arena arena;
    play_options options;
    scenario plan;
    shelf files;
    stage *place;
    garage *fleet;
    scene_solid *solids; /* the stage's, and then the garage's */
    amble_world *world;
    actor *actors;
    int64_t steps;
    size_t next_line;
    scene_character *shown;
    scene moment;
};

bool play_reads(const play *game, const char *path) {
    return is_same_file(path, game->options.scenario) || is_same_file(path, game->options.character) ||
           is_same_file(path, stage_level_path(game->place)) || shelf_holds(&game->files, path);
}

/* Making it. */

static bool cast_actor(play *game, int32_t who, amble_error *error) {
    const body *found = shelf_body(&game->files, &game->plan.characters[who].character, error);
    if (!found) {
        return false;
    }
    actor *player = &game->actors[who];
    size_t joint_count = (size_t)found->model->skeleton.joint_count;
    player->character = found;
    player->joints = amb_allocate(&game->arena, joint_count, sizeof *player->joints);
    player->matrices = amb_allocate(&game->arena, joint_count, sizeof *player->matrices);
    if (!player->joints || !player->matrices) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    return true;
}

/* Reads every file now, so that a bad one stops the play before it starts. */
static bool prepare(play *game, amble_error *error) {
    const scenario *plan = &game->plan;
    game->actors = amb_allocate(&game->arena, (size_t)plan->character_count, sizeof *game->actors);
    game->shown = amb_allocate(&game->arena, (size_t)plan->character_count, sizeof *game->shown);
    game->solids = amb_allocate(&game->arena, (size_t)plan->pieces.count + (size_t)plan->machine_count,
                                sizeof *game->solids);
    if (!game->actors || !game->shown || !game->solids) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return false;
    }
    const backend *engine = backend_named(game->options.physics, error);
    game->place = engine ? stage_create(plan, engine, error) : NULL;
    game->fleet = game->place ? garage_create(plan, error) : NULL;
    if (!game->fleet) {
        return false;
    }
    game->moment = (scene){.characters = game->shown,
                           .character_count = plan->character_count,
                           .floorless = !plan->pieces.has_floor,
                           .physics = stage_physics(game->place)};
    amble_character_desc unused;
    bool sound = !game->options.set || shelf_sets(&game->files, &(set_choice){0}, &unused, error);
    for (int32_t who = 0; sound && who < plan->character_count; who++) {
        sound = cast_actor(game, who, error);
    }
    for (size_t i = 0; sound && i < plan->line_count; i++) {
        sound = !plan->lines[i].sets || shelf_sets(&game->files, plan->lines[i].sets, &unused, error);
    }
    return sound;
}

/* With no blend, since the character has not been seen yet. */
static bool take_stance(pilot *driver, const char *stance, amble_error *error) {
    return !stance || (amble_set_stance(driver->world, driver->id, stance, error) == AMBLE_OK &&
                       pilot_rest(driver) == AMBLE_OK);
}

static bool spawn(play *game, int32_t who, amble_error *error) {
    const cast_member *member = &game->plan.characters[who];
    actor *player = &game->actors[who];
    amble_character_desc desc = member->desc;
    amble_rig *own_rig = NULL;
    if (!shelf_sets(&game->files, &member->sets, &desc, error)) {
        return false;
    }
    if (member->habits.stance || member->habits.adjusted) {
        own_rig = body_rig_with(player->character, &member->habits, error);
        if (!own_rig) {
            amb_blame(member->where, error);
            return false;
        }
    }
    desc.rig = own_rig ? own_rig : player->character->rig;
    player->trail_count = 0;
    player->eased_height = desc.position.y;
    player->taken_over = false;
    player->driver = (pilot){.world = game->world,
                             .id = amble_spawn(game->world, &desc, error),
                             .physics = stage_physics(game->place),
                             .owned = desc.tuning.mover == AMBLE_MOVER_GAME,
                             .sets = {desc.own_set, desc.set},
                             .position = desc.position,
                             .facing = desc.facing};
    amble_rig_release(own_rig);
    garage_enrol(game->fleet, who, &player->driver);
    bool spawned = player->driver.id && take_stance(&player->driver, member->stance, error);
    if (!spawned) {
        name_the_file(member->name, error);
        amb_blame(member->where, error);
    }
    return spawned && kit_open(&player->carried, &member->kit, &player->driver, desc.rig, error);
}

bool play_restart(play *game, amble_error *error) {
    amble_world_desc desc;
    amble_world_defaults(&desc, sizeof desc);
    desc.capacity = game->plan.character_count;
    desc.physics = stage_physics(game->place);
    amble_world_destroy(game->world);
    game->world = amble_world_create(&desc, error);
    game->steps = 0;
    game->next_line = 0;
    game->moment.caption = NULL;
    garage_restart(game->fleet);
    bool sound = game->world && stage_restart(game->place, error);
    for (int32_t who = 0; sound && who < game->plan.character_count; who++) {
        sound = spawn(game, who, error);
    }
    return sound;
}

static bool rehearse(play *game, amble_error *error);

play *play_create(const play_options *options, amble_error *error) {
    amb_arena arena = amb_arena_make(NULL);
    play *game = amb_allocate(&arena, 1, sizeof *game);
    if (!game) {
        amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        return NULL;
    }
    *game = (play){.arena = arena, .options = *options};
    game->files = (shelf){&game->arena, &game->plan, options->set, options->character, NULL};
    if (!scenario_read(&game->plan, options->scenario, error) || !prepare(game, error) ||
        !play_restart(game, error) || !rehearse(game, error)) {
        play_destroy(game);
        return NULL;
    }
    return game;
}

void play_destroy(play *game) {
    if (!game) {
        return;
    }
    amble_world_destroy(game->world);
    garage_destroy(game->fleet);
    stage_destroy(game->place);
    shelf_free(&game->files);
    scenario_free(&game->plan);
    amb_arena_free(game->arena);
}

double play_hz(const play *game) {
    return game->plan.hz;
}

double play_time(const play *game) {
    return (double)game->steps / game->plan.hz;
}

double play_seconds(const play *game) {
    return game->plan.seconds;
}

bool play_ended(const play *game) {
    return play_time(game) >= game->plan.seconds - time_tolerance;
}

amble_world *play_world(const play *game) {
    return game->world;
}

int32_t play_character_count(const play *game) {
    return game->plan.character_count;
}

play_character play_character_at(const play *game, int32_t who) {
    const actor *player = &game->actors[who];
    return (play_character){game->plan.characters[who].name,
                            player->driver.id,
                            player->character,
                            {player->driver.sets[0], player->driver.sets[1]}};
}

/* Stepping. */

static bool check(const play *game, amble_status status, amble_error *error) {
    if (status != AMBLE_OK) {
        amb_fail(error, status, "%s, at %g s: %s",
                 game->options.scenario ? game->options.scenario : "the play", play_time(game),
                 amble_status_text(status));
    }
    return status == AMBLE_OK;
}

/* Reading has checked each number, but the walker's sizes must also suit each other and the body. */
static bool tune(play *game, const script_line *line, amble_error *error) {
    amble_status status = pilot_tune(&game->actors[line->who].driver, &line->tuning);
    if (status == AMBLE_ERROR_RANGE) {
        amb_fail(error, status,
                 "a walker's \"height\" must be at least twice its \"radius\", and no less than its "
                 "\"step_height\".");
        amb_blame(line->where, error);
        return false;
    }
    return check(game, status, error);
}

static bool blame(const script_line *line, amble_status status, amble_error *error) {
    if (status != AMBLE_OK) {
        amb_blame(line->where, error);
    }
    return status == AMBLE_OK;
}

/* The program is the game's ragdoll, a rigid one. */
static amble_status go_limp(const actor *player, const script_line *line, amble_error *error) {
    const pilot *driver = &player->driver;
    const amble_transform *inner = &player->character->info.to_character;
    int32_t count = player->character->model->skeleton.joint_count;
    amble_quat turn = amb_quat_from_vector(line->turn);
    amble_placement laid = {point_add(line->position, quat_rotate(turn, inner->translation)),
                            quat_mul(turn, inner->rotation), inner->scale.x};
    amble_status status = amble_pose(driver->world, driver->id, NULL, player->joints, count);
    status = status == AMBLE_OK ? amble_go_limp(driver->world, driver->id) : status;
    if (status == AMBLE_OK && line->has_pose) {
        status = amble_give_pose(driver->world, driver->id, player->joints, count, &laid);
    }
    return status == AMBLE_OK ? status : amb_fail_plainly(error, status);
}

static bool act(play *game, const script_line *line, amble_error *error) {
    pilot *driver = &game->actors[line->who].driver;
    amble_character_desc chosen;
    if (line->layer) {
        return blame(line, kit_do(&game->actors[line->who].carried, line, error), error);
    }
    if (line->ride) {
        return blame(line, garage_do(game->fleet, line, error), error);
    }
    switch (line->kind) {
    case LINE_PLACE:
        pilot_place(driver, line);
        return true;
    case LINE_FACE:
    case LINE_GO_TO:
        return blame(line, pilot_go(driver, line, error), error);
    case LINE_STOP_GOING:
        return check(game, pilot_give_up(driver), error);
    case LINE_JUMP:
        return check(game, amble_jump(game->world, driver->id, line->height), error);
    case LINE_DETAIL:
        return check(game, amble_set_detail(game->world, driver->id, line->detail), error);
    case LINE_TELEPORT:
        return check(game, pilot_teleport(driver, line), error);
    case LINE_TUNE:
        return tune(game, line, error);
    case LINE_GIVE_SET:
        return shelf_sets(&game->files, line->sets, &chosen, error) &&
               check(game, pilot_give_sets(driver, chosen.set, chosen.own_set), error);
    case LINE_APPEAR:
    case LINE_VANISH:
        return stage_set_present(game->place, line->platform, line->kind == LINE_APPEAR, play_time(game),
                                 error);
    case LINE_STANCE:
        return blame(line, amble_set_stance(game->world, driver->id, line->stance, error), error);
    case LINE_GAIT:
        return blame(line, amble_set_style(game->world, driver->id, line->style, error), error);
    case LINE_ACT:
        return blame(line, pilot_act(driver, line->act, &game->actors[line->act->whom].driver, error), error);
    case LINE_PLAY_CLIPS:
        return blame(line,
                     amble_play_clips(game->world, driver->id, line->mix->clips, line->mix->count, error),
                     error);
    case LINE_STOP_ACT:
        return check(game, amble_stop_act(game->world, driver->id), error);
    case LINE_GO_LIMP:
        return blame(line, go_limp(&game->actors[line->who], line, error), error);
    case LINE_HIT:
    case LINE_FALL:
    case LINE_RECOVER:
        return blame(line, pilot_body(driver, line, error), error);
    case LINE_CAPTION:
        game->moment.caption = line->caption[0] ? line->caption : NULL;
        return true;
    case LINE_REST:
        return check(game, pilot_rest(driver), error);
    default:
        return check(game, pilot_set_course(driver, line, play_time(game)), error);
    }
}

static bool names_what_sets_hold(const script_line *line) {
    return line->kind == LINE_STANCE || line->kind == LINE_ACT || line->kind == LINE_PLAY_CLIPS ||
           line->layer;
}

/* Gives the library each line that names a clip, a marker, a stance or a preset, with the sets of that moment
 * and no steps between, so that a wrong name stops the play before it starts. */
static bool rehearse(play *game, amble_error *error) {
    bool touched = false;
    for (size_t i = 0; i < game->plan.line_count; i++) {
        const script_line *line = &game->plan.lines[i];
        if (line->kind == LINE_GIVE_SET || line->kind == LINE_GAIT || names_what_sets_hold(line)) {
            touched = true;
            if (!act(game, line, error)) {
                return false;
            }
        }
    }
    return !touched || play_restart(game, error);
}

bool play_take_over(play *game, const script_line *line, amble_error *error) {
    game->actors[line->who].taken_over = true;
    game->moment.caption = NULL;
    return act(game, line, error);
}

/* Keeps what is shown of a character's past. */
static void remember(actor *player, float step, bool marks_trail) {
    amble_motion motion;
    if (amble_get_motion(player->driver.world, player->driver.id, &motion, sizeof motion) != AMBLE_OK) {
        return;
    }
    float behind = (float)(player->eased_height - motion.position.y) * (1 - amb_closing(height_lag, step));
    player->eased_height = motion.position.y + (double)amb_clamp(behind, -height_leash, height_leash);
    if (!marks_trail) {
        return;
    }
    if (player->trail_count == TRAIL_POINTS) {
        memmove(player->trail, player->trail + 1, (size_t)--player->trail_count * sizeof *player->trail);
    }
    player->trail[player->trail_count++] = motion.position;
}

bool play_step(play *game, amble_error *error) {
    const scenario *plan = &game->plan;
    double now = play_time(game), step = 1 / plan->hz;
    while (game->next_line < plan->line_count &&
           plan->lines[game->next_line].seconds <= now + time_tolerance) {
        const script_line *line = &plan->lines[game->next_line++];
        bool heeded =
            line->kind == LINE_APPEAR || line->kind == LINE_VANISH || !game->actors[line->who].taken_over;
        if (heeded && !act(game, line, error)) {
            return false;
        }
    }
    bool marks_trail = game->steps % (int64_t)ceil(plan->hz / TRAIL_POINTS_A_SECOND) == 0;
    bool sound = check(game, stage_step(game->place, now, step), error) &&
                 check(game, garage_before_step(game->fleet, (float)step), error);
    for (int32_t who = 0; sound && who < plan->character_count; who++) {
        remember(&game->actors[who], (float)step, marks_trail);
        sound = check(game, pilot_before_step(&game->actors[who].driver, now, step), error);
    }
    sound = sound && check(game, amble_step_begin(game->world, (float)step), error);
    for (int32_t who = 0; sound && who < plan->character_count; who++) {
        sound = check(game, pilot_between_halves(&game->actors[who].driver, step), error);
    }
    sound = sound && check(game, amble_step_end(game->world), error) &&
            garage_after_step(game->fleet, error) == AMBLE_OK;
    game->steps++;
    return sound;
}

/* Posing. */

bool play_pose(play *game, int32_t who, float between, play_posed *posed, amble_error *error) {
    actor *player = &game->actors[who];
    amble_id id = player->driver.id;
    const amble_skeleton *skeleton = &player->character->model->skeleton;
    amble_pose_options options;
    amble_pose_defaults(&options, sizeof options);
    options.between = between;
    if (!check(game, kit_pose(&player->carried, &options, player->joints, skeleton->joint_count), error) ||
        !check(game, amble_get_placement(game->world, id, &options, &posed->placement), error) ||
        !check(game, amble_get_motion(game->world, id, &posed->motion, sizeof posed->motion), error)) {
        return false;
    }
    amble_skeleton_matrices(skeleton, player->joints, player->matrices);
    posed->joints = player->joints;
    posed->kit = player->carried.shown;
    posed->matrices = player->matrices;
    return true;
}

static bool show(play *game, int32_t who, float between, amble_error *error) {
    actor *player = &game->actors[who];
    for (int32_t i = 0; i < PATH_POINTS; i++) {
        player->path[i].seconds = (float)(i + 1) / PATH_POINTS;
    }
    play_posed posed;
    if (!play_pose(game, who, between, &posed, error) ||
        !check(game, amble_get_path(game->world, player->driver.id, player->path, PATH_POINTS), error)) {
        return false;
    }
    const amble_motion *motion = &posed.motion;
    scene_character *shown = &game->shown[who];
    *shown = (scene_character){.name = game->plan.characters[who].name,
                               .model = player->character->model,
                               .joints = posed.matrices,
                               .placement = posed.placement,
                               .rig = player->character->rig,
                               .kit = posed.kit,
                               .facing = motion->facing,
                               .ground = player->eased_height,
                               .feet = {motion->feet[0], motion->feet[1]},
                               .path = player->path,
                               .path_count = PATH_POINTS,
                               .trail = player->trail,
                               .trail_count = player->trail_count};
    (void)snprintf(shown->label, sizeof shown->label, "%s %.2f m/s\n%.2f%s %.80s",
                   amble_state_name(motion->state), (double)vec3_length(vec3_flat(motion->velocity)),
                   (double)motion->clip_seconds, motion->mirrored ? " mirrored" : "", motion->clip);
    return true;
}

const scene_solid *play_solids(const play *game, float between, int32_t *count) {
    *count = game->plan.pieces.count;
    memcpy(game->solids,
           stage_solids(game->place, fmax(play_time(game) - (double)(1 - between) / game->plan.hz, 0)),
           (size_t)*count * sizeof *game->solids);
    *count += garage_solids(game->fleet, between, game->solids + *count);
    return game->solids;
}

int32_t play_nearest_machine(const play *game, int32_t who) {
    return garage_nearest(game->fleet, who);
}

const scene *play_scene(play *game, float between, amble_error *error) {
    for (int32_t who = 0; who < game->plan.character_count; who++) {
        if (!show(game, who, between, error)) {
            return NULL;
        }
    }
    game->moment.solids = play_solids(game, between, &game->moment.solid_count);
    return &game->moment;
}
