/* Packs to play, and ways to act on a scene and to follow what plays. Each call fails the running test if it
 * cannot do its job. */
#ifndef AMBLE_TESTS_THEATRE_H
#define AMBLE_TESTS_THEATRE_H

#include "support/pack.h"
#include "support/scene.h"

/* These are made once and last until the program ends. */
amble_set *generated_pack(int32_t clips); /* the first so many of pack_clips */
amble_set *quaternius_pack(void);
amble_set *kaykit_pack(void);

const walker_script *pack_script(const char *name);
amble_clip_info clip_named(const amble_set *set, const char *name);

/* Runs each test on a character that moves by the generated pack, and on one that moves by takes and has a
 * pack of only acts and air clips as its own set. open_actor gives a test its scene. */
#define run_under_both_drivers(tests)                                                                        \
    (cmocka_run_group_tests_name("clips", tests, NULL, NULL) +                                               \
     cmocka_run_group_tests_name("takes", tests, choose_takes, NULL))
int choose_takes(void **state);
amble_character_desc actor_of(void **state);
scene open_actor(void **state);

amble_tuning tuning_of(const scene *play);

/* Changes one field of the tuning: `retune(&play, selector.braking, 2)`. */
#define retune(play, field, value)                                                                           \
    do {                                                                                                     \
        amble_tuning changed = tuning_of(play);                                                              \
        changed.field = (value);                                                                             \
        assert_ok(amble_tune((play)->world, (play)->id, &changed));                                          \
    } while (0)

amble_act_desc act_of(const char *clip);
void begin_act(const scene *play, const amble_act_desc *act);

/* Names with a space between them. Start it zeroed. */
typedef struct name_list {
    char text[4096];
    int32_t count;
} name_list;

void list_name(name_list *list, const char *name);

/* Takes steps of one length, and lists their events whose bits are in `kinds`: a marker or a state by its
 * name, and any other by its kind's. */
name_list events_over(const scene *play, int32_t steps, float seconds, uint32_t kinds);

/* Steps at 60 Hz, and lists each change of the clip that plays; generated ones are left out. */
name_list clips_over(const scene *play, float seconds);

/* Steps at 60 Hz until an event of a kind, and returns it. It must come within ten seconds. */
amble_event await(const scene *play, amble_event_kind kind, sighting *seen);

/* As make_random_call, with the calls that name the generated pack's clips and stances. */
void make_random_pack_call(amble_world *world, const amble_id *ids, int32_t count, random_source *random);

#endif
