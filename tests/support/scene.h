/* A character in a world, and ways to measure it from outside. Each call fails the running test if it
 * cannot do its job. */
#ifndef AMBLE_TESTS_SCENE_H
#define AMBLE_TESTS_SCENE_H

#include "base/maths.h"
#include "support.h"
#include "support/walker.h"
#include "yards.h"

#define TICK (1.0f / 60)
#define assert_ok(call) assert_int_equal((call), AMBLE_OK)
#define assert_below(value, limit) assert_near((value), 0, (limit))

enum { MOST_JOINTS = 256, EVENT_KINDS = AMBLE_EVENT_RECOVERED + 1 };

/* These are made once and last until the program ends. */
amble_rig *usual_rig(void);
amble_set *generated_set(int32_t takes); /* the first so many of walker_repertoire */
amble_set *everyday_set(void);

/* Runs each test on the whole generated set and on the everyday one. set_of gives a test its set. */
#define run_on_both_sets(tests)                                                                              \
    (cmocka_run_group_tests_name("generated", tests, NULL, NULL) +                                           \
     cmocka_run_group_tests_name("everyday", tests, choose_everyday, NULL))
int choose_everyday(void **state);
amble_set *set_of(void **state);

/* A set of one take, which the caller releases. */
amble_set *set_of_script(const walker_script *script);
amble_set *load_set(const void *bytes, size_t size);

typedef struct scene {
    amble_world *world;
    amble_rig *rig;
    amble_id id;
} scene;

amble_character_desc character_on(amble_set *set); /* with the usual rig */
amble_world_desc small_world(void);

/* End each with amble_world_destroy. A null `world` is a small one. */
scene open_scene(amble_set *set);
scene open_scene_with(const amble_world_desc *world, const amble_character_desc *character);

/* The character's position is about the yard's origin. close_scene_in ends the world and the yard. */
scene open_scene_in(const yard *ground, amble_character_desc character);
void close_scene_in(const yard *ground, const scene *play);

amble_motion motion_of(const scene *play);

/* The posed body in the world. A role with no joint is at the character's place. */
typedef struct body_places {
    amble_point roles[AMBLE_ROLE_COUNT];
    amble_point pelvis; /* between the upper legs */
} body_places;

body_places places_of(const scene *play, float between);
float furthest_apart(const body_places *a, const body_places *b);

/* The facing of a body whose left and right joints these are. */
float facing_across(amble_point left, amble_point right);

/* A hash of the bits of the local pose, which must be finite. */
uint64_t pose_hash(const scene *play, float between);

/* What was seen over some steps. Start it zeroed. */
typedef struct sighting {
    float seconds;
    amble_vec3 travel;
    float slide; /* metres, summed, that the stiller end of each foot moved while it was down */
    float jump;  /* the most that a joint moved about the place in one step */
    float stray; /* the furthest that the pelvis was from the place, over the ground */
    int32_t kinds[EVENT_KINDS]; /* events, by amble_event_kind */
    int32_t stumbles;           /* steps by the same foot as the last */
    uint32_t states;            /* a bit for each amble_state */
    amble_event last[EVENT_KINDS];
    body_places places;
    amble_motion motion;
} sighting;

/* Adds the step that was just taken. The first call only notes where things are. */
void look(const scene *play, float seconds, sighting *seen);

/* One step in which the game's own controller takes the place where `control` says. */
typedef amble_point controller(const void *user, const amble_motion *motion);
void step_controlled(const scene *play, controller *control, const void *user, sighting *seen);

/* Steps at 60 Hz: unseen, or looking at each step. */
void pass(const scene *play, float seconds);
sighting watch(const scene *play, float seconds);

/* For two seconds it is idle, takes no step and goes nowhere. */
void assert_stands(const scene *play);

/* Asks for a speed toward a heading, and lets it settle. */
amble_vec3 toward(float heading, float speed);
void settle(const scene *play, amble_vec3 velocity);

amble_vec3 mean_velocity(const sighting *seen);

/* Begins a go-to or a turn on the spot. */
void send_at_random(amble_world *world, amble_id id, amble_point near, random_source *random);

/* Gets on, moves the seat, makes a move from it or gets off. */
void ride_at_random(amble_world *world, amble_id id, random_source *random);

/* Makes one call that a game might, with sound arguments, on one of `ids`; it may replace that id. */
void make_random_call(amble_world *world, amble_id *ids, int32_t count, amble_set *const sets[2],
                      random_source *random);

#endif
