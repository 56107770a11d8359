/* Sitting and riding. A seat pins the hips, the hands and the feet to spots that the game moves, and Amble
 * finds the rest of the pose. None of these calls belongs between the halves of a step, and each gives
 * AMBLE_ERROR_NOT_HUMANOID for a creature. */
#ifndef AMBLE_SEAT_H
#define AMBLE_SEAT_H

#include "machine.h"
#include "segment.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reference poses: how one rider sits on one machine. */

/* Angles are within 60 degrees. A turn is to the left, a tilt takes the top to the left, and a lean, a
 * rounding or a nod is forward. */
typedef enum amble_amount {
    AMBLE_AMOUNT_HIPS_TURN,
    AMBLE_AMOUNT_HIPS_TILT,
    AMBLE_AMOUNT_CHEST_TURN,
    AMBLE_AMOUNT_CHEST_TILT,
    AMBLE_AMOUNT_HEAD_TURN,
    AMBLE_AMOUNT_HEAD_TILT,
    AMBLE_AMOUNT_HEAD_NOD, /* from looking level along the machine */
    AMBLE_AMOUNT_LEAN,     /* beyond the least that reaches the grips */
    AMBLE_AMOUNT_BACK_ROUND,
    AMBLE_AMOUNT_SHOULDER_LEFT, /* raised */
    AMBLE_AMOUNT_SHOULDER_RIGHT,
    AMBLE_AMOUNT_ELBOW_LEFT, /* raised outward */
    AMBLE_AMOUNT_ELBOW_RIGHT,
    AMBLE_AMOUNT_WRIST_LEFT, /* rolled back round the grip, as for a throttle */
    AMBLE_AMOUNT_WRIST_RIGHT,
    AMBLE_AMOUNT_FOOT_LEFT, /* toes out */
    AMBLE_AMOUNT_FOOT_RIGHT,
    AMBLE_AMOUNT_HEEL_LEFT, /* up */
    AMBLE_AMOUNT_HEEL_RIGHT,
    /* 0 to 1. */
    AMBLE_AMOUNT_BALL_LEFT, /* the rest is under the ball of the foot, and not the arch */
    AMBLE_AMOUNT_BALL_RIGHT,
    AMBLE_AMOUNT_ANKLE_LEFT, /* the foot rolls with its shin, so that the ankle does not bend sideways */
    AMBLE_AMOUNT_ANKLE_RIGHT,
    AMBLE_AMOUNT_ARMS_STRAIGHT,
    /* From the saddle, in the rider's own heights, -1 to 1. */
    AMBLE_AMOUNT_HIPS_BACK,
    AMBLE_AMOUNT_HIPS_SIDE, /* to the left */
    AMBLE_AMOUNT_HIPS_DOWN,
    /* Likewise, where a knee rests, in place of the seat's own spot. An x of AMBLE_UNSET (default) leaves it.
     */
    AMBLE_AMOUNT_KNEE_LEFT_X,
    AMBLE_AMOUNT_KNEE_LEFT_Y,
    AMBLE_AMOUNT_KNEE_LEFT_Z,
    AMBLE_AMOUNT_KNEE_RIGHT_X,
    AMBLE_AMOUNT_KNEE_RIGHT_Y,
    AMBLE_AMOUNT_KNEE_RIGHT_Z,
    AMBLE_AMOUNT_COUNT
} amble_amount;

/* Its name, such as "hips_turn"; "" for a value that is no amount. */
const char *amble_amount_name(int32_t amount);

typedef struct amble_seat_pose {
    float amounts[48]; /* by amble_amount; the rest are not read */
} amble_seat_pose;

/* Every amount 0, and no knee. */
amble_seat_pose amble_seat_pose_plain(void);
amble_seat_pose amble_seat_pose_mirror(const amble_seat_pose *pose);

/* Measures the angles of the trunk, the head, the shoulders, the elbows and the feet off a moment of a clip.
 * The lean and the places are left plain, since they are the machine's. */
amble_status amble_seat_pose_read(const amble_rig *rig, const amble_clip_moment *moment,
                                  amble_seat_pose *pose);

/* Seats. */

/* In the machine's axes. Unturned, a grip lies along x and a foot points along z. */
typedef struct amble_spot {
    amble_vec3 point;
    amble_quat rotation;
    bool on; /* default false: it is left free */
} amble_spot;

/* Where a machine is at the end of a step, and where all is on it. Its origin belongs on the ground. */
typedef struct amble_seat {
    uint32_t size;
    amble_point position;
    amble_quat rotation;
    amble_spot saddle;   /* its top; the body says how high the hips are over that. Free, the rider stands */
    amble_spot hands[2]; /* left and right: the middle of each grip. A free hand lies on its thigh */
    amble_spot feet[2];  /* the top of each rest. A free foot is on the ground, or hangs */
    amble_spot knees[2]; /* what each knee points at; these have no rotation */
    amble_shift parts[AMBLE_MOST_MACHINE_PARTS]; /* of its shape */
    /* Default false: speed and braking are read off its path, less any sudden correction. */
    bool has_velocity;
    amble_vec3 velocity;
    bool teleported; /* since the last step, so nothing is drawn between the two places */
} amble_seat;

void amble_seat_defaults(amble_seat *seat, size_t size);

typedef enum amble_posture {
    AMBLE_POSTURE_STRAIGHT, /* at speed, or always if it is the only one */
    AMBLE_POSTURE_LEFT,     /* leaning into a turn */
    AMBLE_POSTURE_RIGHT,
    AMBLE_POSTURE_UPRIGHT, /* when slow */
    AMBLE_POSTURE_BRAKE,
    AMBLE_POSTURE_COUNT
} amble_posture;

/* How a character sits. */
typedef struct amble_riding_desc {
    uint32_t size;
    const amble_seat_pose *poses[AMBLE_POSTURE_COUNT]; /* copied; any may be null (default) */
    float lean_full;     /* radians of lean at which a turn's pose is whole, 0.01 to 1.5; default 0.61 */
    float first_share;   /* of that, at which the hips and the head are, 0.05 to 1; default 0.6 */
    float speed_upright; /* metres a second up to which the upright pose is whole; default 0 */
    float speed_tuck;    /* and from which none of it is left, above that; default 30 */
    float turn_slow;     /* the share of a turn's pose that is taken when upright, 0 to 1; default 0.4 */
    float brake_from;    /* metres a second squared; default 1.5 */
    float brake_full;    /* above that; default 6 */
    /* With the feel, the mix follows by springs, and the trunk and the head sway. Without, the pose is a
     * direct function of the seat. Default true. */
    bool feel;
    float mass; /* kilograms, 1 to 10,000: a heavier rider is slower. Default AMBLE_UNSET, its body's */
    float lead; /* seconds that the hips and the head go into a turn ahead of the machine, 0 to 1; default
                   0.15 */
    amble_machine *machine; /* to keep out of, or null (default); the world takes a reference */
    float clearance;        /* metres, 0 to 0.2; default 0.01 */
    bool astride;           /* a leg swings over to get on and off; default true */
    float seconds; /* that getting on or off takes a person, 0 to 10; default 2. At 0 it is there at once */
} amble_riding_desc;

void amble_riding_defaults(amble_riding_desc *desc, size_t size);

/* Where to send a character before it gets on, and where it gets off to: beside a seat that is astride, and
 * before any other. `desc` may be null. */
amble_status amble_get_mounting_spot(const amble_world *world, amble_id id, const amble_seat *seat,
                                     const amble_riding_desc *desc, int32_t side, amble_point *spot,
                                     float *facing);

/* Gets on, from where it stands, with `started` and `done` events named "get-on". From over two metres away
 * it is there at once. `desc` may be null. Called on a rider, it only changes how that sits, by a blend.
 * AMBLE_ERROR_BUSY for one that is floored.
 *
 * Whatever was under way ends with its event, for the reason `seated`. A teleport takes it off. Until it is
 * getting off, go-tos, turns, acts, actions and jumps say `failed` for that reason, amble_place is ignored,
 * and its place and facing are the machine's. */
amble_status amble_get_on(amble_world *world, amble_id id, const amble_seat *seat,
                          const amble_riding_desc *desc, amble_error *error);

/* Give it before each step in which anything on it has moved. A spot that is taken or freed is blended to.
 * AMBLE_ERROR_NOT_SEATED if it is on none. */
amble_status amble_place_seat(amble_world *world, amble_id id, const amble_seat *seat);

/* Gets off to an amble_side, with `started` and `done` events named "get-off". To leave a machine that is
 * moving, call amble_fall. */
amble_status amble_get_off(amble_world *world, amble_id id, int32_t side);

/* Moves from the seat. */

typedef struct amble_seat_move_desc {
    uint32_t size;
    /* The first word of a clip of the kind "seated". The starter set has "kick", "punch", "grab", "throw" and
     * "reaction". */
    const char *move;
    int32_t side; /* amble_side; default right */
    bool has_target;
    amble_point target;
} amble_seat_move_desc;

void amble_seat_move_defaults(amble_seat_move_desc *desc, size_t size);

/* Plays a move on one limb, with a share of the trunk, in place of any that plays. Each says `started`;
 * `contact` as it strikes, with the wrist or the ankle at `point` and `amount` metres from the target, and
 * the reason `out of range` if that was too far from where the clip strikes; `release` as a throw lets go;
 * and then `done`, or `failed` if it was replaced, cancelled or unseated. They bear the move's name, and the
 * event's `limb`.
 *
 * It is refused with AMBLE_ERROR_NOT_SEATED; with AMBLE_ERROR_UNSUPPORTED if its sets have no seated move;
 * and with AMBLE_ERROR_NOT_FOUND and a sentence that lists the moves. */
amble_status amble_seat_move(amble_world *world, amble_id id, const amble_seat_move_desc *desc,
                             amble_error *error);

/* Where the target is at the end of the next step. Give it before each until `contact`, as it moves. */
amble_status amble_seat_move_target(amble_world *world, amble_id id, amble_point target);
amble_status amble_stop_seat_move(amble_world *world, amble_id id);

/* Readings. */

typedef struct amble_riding {
    uint32_t size;
    float seated;                        /* 0 on foot and 1 in the seat */
    float speed, braking, lean, bars;    /* as they were read; the last two are to the left */
    float tuck, turn, first_turn, brake; /* the mix: 0 to 1, and for a turn -1 (right) to 1 */
    float kept;    /* the share of the pose that was kept, so that the hands and the feet reach */
    float miss;    /* metres by which one still does not, when even the plain pose is out of reach */
    float held_up; /* radians that the machine holds the back up from the lean asked */
    /* The least metres from the machine to the trunk above the hips, the head, an elbow, a knee or a shin;
     * below 0 if nothing was left to give way. AMBLE_UNSET with no shape. */
    float least_gap;
    const char *move; /* the clip that plays, or "" */
} amble_riding;

amble_status amble_get_riding(const amble_world *world, amble_id id, amble_riding *riding, size_t size);

/* Metres from any ball in the world to the rider's machine. AMBLE_ERROR_NOT_FOUND if that has no shape. */
amble_status amble_get_seat_gap(const amble_world *world, amble_id id, amble_point centre, float radius,
                                float *gap);

/* For a snapshot, as amble_keep_set. */
amble_status amble_keep_machine(amble_world *world, amble_machine *machine);

#ifdef __cplusplus
}
#endif

#endif
