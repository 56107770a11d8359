#include "support/theatre.h"

#include "support/oven.h"

#include <amble/recipe.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

amble_set *generated_pack(int32_t clips) {
    static amble_set *sets[PACK_TRANSITIONS + 1];
    if (!sets[clips]) {
        size_t size = 0;
        uint8_t *bytes = pack_bake(usual_rig(), 0, clips, &size);
        sets[clips] = load_set(bytes, size);
        free(bytes);
    }
    return sets[clips];
}

static amble_set *bake_recipe(const char *name) {
    data_path(name);
    amble_recipe_desc desc;
    amble_recipe_defaults(&desc, sizeof desc);
    desc.data_folder = data_path(".");
    amble_error error = {0};
    amble_recipe *recipe = amble_recipe_read(source_path(format_text("sets/%s.json", name)), &desc, &error);
    assert_string_equal(error.message, "");
    oven work;
    open_oven(&work);
    amble_recipe_add(recipe, work.bake, &error);
    assert_string_equal(error.message, "");
    amble_set *set = finish_oven(&work);
    amble_set_retain(set);
    close_oven(&work);
    amble_recipe_destroy(recipe);
    return set;
}

amble_set *quaternius_pack(void) {
    static amble_set *set;
    set = set ? set : bake_recipe("quaternius");
    return set;
}

amble_set *kaykit_pack(void) {
    static amble_set *set;
    set = set ? set : bake_recipe("kaykit");
    return set;
}

const walker_script *pack_script(const char *name) {
    size_t at = 0;
    while (at + 1 < PACK_TRANSITIONS && strcmp(pack_clips[at].name, name) != 0) {
        at++;
    }
    assert_string_equal(pack_clips[at].name, name);
    return &pack_clips[at];
}

amble_clip_info clip_named(const amble_set *set, const char *name) {
    amble_error error = {0};
    int32_t clip = amble_set_find_clip(set, name, &error);
    assert_string_equal(error.message, "");
    return clip_of(set, clip);
}

int choose_takes(void **state) {
    static bool takes = true;
    *state = &takes;
    return 0;
}

amble_character_desc actor_of(void **state) {
    static amble_set *deeds;
    if (!*state) {
        return character_on(generated_pack(PACK_STANCES));
    }
    if (!deeds) {
        size_t size = 0;
        uint8_t *bytes = pack_bake(usual_rig(), PACK_GAITS, PACK_AIR, &size);
        deeds = load_set(bytes, size);
        free(bytes);
    }
    amble_character_desc desc = character_on(generated_set(WALKER_RUNS));
    desc.own_set = deeds;
    return desc;
}

scene open_actor(void **state) {
    amble_character_desc desc = actor_of(state);
    scene play = open_scene_with(NULL, &desc);
    assert_int_equal(motion_of(&play).driver, *state ? AMBLE_DRIVER_TAKES : AMBLE_DRIVER_CLIPS);
    return play;
}

amble_tuning tuning_of(const scene *play) {
    amble_tuning tuning;
    assert_ok(amble_get_tuning(play->world, play->id, &tuning));
    return tuning;
}

amble_act_desc act_of(const char *clip) {
    amble_act_desc act;
    amble_act_defaults(&act, sizeof act);
    act.clip = clip;
    return act;
}

void begin_act(const scene *play, const amble_act_desc *act) {
    amble_error error = {0};
    amble_act(play->world, play->id, act, &error);
    assert_string_equal(error.message, "");
}

void list_name(name_list *list, const char *name) {
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", list->count++ ? " " : "", name);
}

name_list events_over(const scene *play, int32_t steps, float seconds, uint32_t kinds) {
    name_list list = {0};
    for (; steps > 0; steps--) {
        assert_ok(amble_step(play->world, seconds));
        amble_events events = amble_get_events(play->world);
        assert_int_equal(events.dropped, 0);
        for (const amble_event *event = events.items; event < events.items + events.count; event++) {
            bool named = event->kind == AMBLE_EVENT_MARKER || event->kind == AMBLE_EVENT_STATE;
            if (event->character == play->id && (kinds >> (uint32_t)event->kind & 1U)) {
                list_name(&list, named ? event->name : amble_event_kind_name(event->kind));
            }
        }
    }
    return list;
}

name_list clips_over(const scene *play, float seconds) {
    name_list list = {0};
    const char *last = "";
    for (int32_t steps = amb_round(seconds / TICK); steps > 0; steps--) {
        pass(play, TICK);
        const char *clip = motion_of(play).clip;
        if (strcmp(clip, last) != 0 && !strchr(clip, ',')) {
            list_name(&list, clip);
            last = clip;
        }
    }
    return list;
}

amble_event await(const scene *play, amble_event_kind kind, sighting *seen) {
    sighting unseen = {0};
    seen = seen ? seen : &unseen;
    if (seen->motion.size == 0) {
        look(play, 0, seen);
    }
    int32_t before = seen->kinds[kind];
    for (int32_t steps = 0; steps < 600 && seen->kinds[kind] == before; steps++) {
        pass(play, TICK);
        look(play, TICK, seen);
    }
    assert_true(seen->kinds[kind] > before);
    return seen->last[kind];
}

static float now_and_then(random_source *random, float usual, float low, float high) {
    int32_t choice = random_below(random, 12);
    return choice > 2 ? usual : choice == 0 ? low : choice == 1 ? high : random_between(random, low, high);
}

static amble_act_desc random_act(random_source *random) {
    amble_act_desc act = act_of(pack_clips[random_below(random, PACK_TRANSITIONS)].name);
    act.direction = now_and_then(random, act.direction, -10, 10);
    act.angle = now_and_then(random, act.angle, -10, 10);
    act.turn_seconds = now_and_then(random, act.turn_seconds, 0, 10);
    act.entry = now_and_then(random, 0, 0, 0.76f);
    act.exit = now_and_then(random, act.exit, 0, 3);
    act.fade_in = now_and_then(random, act.fade_in, 0, 2);
    act.fade_out = now_and_then(random, act.fade_out, 0, 2);
    act.rate = now_and_then(random, 1, 0.01f, 8);
    act.travel = now_and_then(random, 1, 0, 10);
    act.travel_changes = now_and_then(random, act.travel_changes, 0, 1);
    act.travel_after = now_and_then(random, 1, 0, 10);
    act.dash = now_and_then(random, 0, 0, 100);
    act.dash_seconds = now_and_then(random, act.dash_seconds, 0.01f, 10);
    act.lunge = now_and_then(random, 2, 0, 100);
    act.strike = now_and_then(random, act.strike, 0, 3);
    act.hold = random_below(random, 5) == 0;
    act.mirrored = random_below(random, 5) == 0;
    return act;
}

/* Those that name something fail where the character's sets lack it, as the game's would. */
void make_random_pack_call(amble_world *world, const amble_id *ids, int32_t count, random_source *random) {
    static const char *const stances[] = {"", "", "crouch", "rifle"};
    static const char *const names[][AMBLE_MOST_MIXED] = {
        {"Walk_Loop", "Idle_Loop", "Jog_Fwd_Loop", "Dance_Loop"}, {"Roll", "Punch", "Dodge_Left", "Jump"}};
    scene play = {.world = world, .id = ids[random_below(random, count)]};
    int32_t choice = random_below(random, 16);
    amble_clip_weight clips[AMBLE_MOST_MIXED];
    size_t first = (size_t)random_below(random, AMBLE_MOST_MIXED);
    for (size_t i = 0; i < AMBLE_MOST_MIXED; i++) {
        clips[i] = (amble_clip_weight){names[choice == 4][(first + i) % AMBLE_MOST_MIXED],
                                       now_and_then(random, 1, 0, 9)};
    }
    amble_vec3 way = random_direction(random);
    if (choice < 4) {
        amble_act_desc act = random_act(random);
        act.target = choice == 0 ? ids[random_below(random, count)] : 0;
        amble_act(world, play.id, &act, NULL);
    } else if (choice < 7) {
        amble_play_clips(world, play.id, clips, 1 + random_below(random, AMBLE_MOST_MIXED), NULL);
    } else if (choice < 8) {
        assert_ok(amble_act_target(world, play.id, point_add(motion_of(&play).position, way)));
    } else if (choice < 10) {
        assert_ok(amble_stop_act(world, play.id));
    } else if (choice < 11) {
        assert_ok(amble_rest(world, play.id));
    } else if (choice < 12) {
        amble_set_stance(world, play.id, stances[first], NULL);
    } else if (choice < 13) {
        retune(&play, driver, (int32_t)(first % 3));
        retune(&play, blend, now_and_then(random, 0.3f, 0.02f, 2));
    } else {
        assert_ok(amble_move_stick(world, play.id, way, AMBLE_GAIT_WALK + choice % 3));
    }
}
