/* Jumps, leaps, falls and landings, under either driver. The walker gives the flight; these only pose it. */
#include "drive/drive.h"

static const float jumping_speed = 0.5f;    /* metres a second upward; less is stepping off something */
static const float least_fall = 0.18f;      /* seconds aloft before a fall shows, so that a kerb does not */
static const float reaching_seconds = 0.1f; /* before its own landing, at which a jump waits for the ground */
static const float rate_range = 2.2f;       /* by which its flight is fitted to the walker's */
static const float waiting_rate = 0.02f;
static const float quick_blend =
    0.5f; /* the share of the tuning's blend for leaving and meeting the ground */
/* A body that means to go on lands for this many seconds, and one already this fast not at all. */
static const float least_landing = 0.25f;
static const float running_on = 1.1f;
/* What `falling` is on the way up: never 0 in the air, so that it also says whether the last tick was. */
static const float not_falling = 1e-3f;
static const float steering_gain = 4; /* radians a second for each radian off */
static const float most_steering = 3;
static const float leading_twist = 0.35f;

/* The character's own set comes before the shared one, and a clip that a set had before one that stands in.
 */
static amb_cursor find(const amb_cast *cast, amble_kind kind) {
    for (int32_t turn = 0; turn < 2 * AMB_SLOT_PAIR && (cast->kinds >> kind & 1U); turn++) {
        int32_t slot = turn % 2 ? AMB_SLOT_SHARED : AMB_SLOT_OWN;
        const amble_set *set = cast->sets[slot];
        for (int32_t i = 0; set && i < set->clip_count; i++) {
            const amb_clip *clip = &set->clips[i];
            if (clip->kind == kind && amb_cast_offers(cast, slot, clip) &&
                (turn >= AMB_SLOT_PAIR || !(clip->flags & AMB_CLIP_STANDS_IN))) {
                return (amb_cursor){
                    .rate = amb_natural_rate(cast, slot), .clip = (uint16_t)i, .slot = (uint8_t)slot};
            }
        }
    }
    return AMB_CURSOR_STILL;
}

/* The first frame at or after `from` that has a foot down, or has none; the clip's count if there is no such.
 */
static int32_t first_frame(const amb_clip *clip, int32_t from, bool down) {
    while (from < clip->frame_count &&
           (clip->contacts[from][AMB_LEFT].down || clip->contacts[from][AMB_RIGHT].down) != down) {
        from++;
    }
    return from;
}

static int32_t first_frame_on_both(const amb_clip *clip, int32_t from) {
    while (from < clip->frame_count &&
           !(clip->contacts[from][AMB_LEFT].down && clip->contacts[from][AMB_RIGHT].down)) {
        from++;
    }
    return from;
}

/* Its longest time aloft: a leap may run some steps first. `touch` is its count of frames if it does not
 * land. */
static void find_flight(const amb_clip *clip, int32_t *lift, int32_t *touch) {
    *lift = *touch = 0;
    for (int32_t from = first_frame(clip, 0, false); from < clip->frame_count;) {
        int32_t to = first_frame(clip, from, true);
        if (to - from > *touch - *lift) {
            *lift = from;
            *touch = to;
        }
        from = first_frame(clip, to, false);
    }
    /* One made in place may end with a foot on the floor, and not mean to land. */
    bool lands = (float)(clip->frame_count - *touch) > least_landing / 2 * clip->frames_per_second &&
                 (clip->kind == AMBLE_KIND_LEAP || first_frame_on_both(clip, *touch) < clip->frame_count);
    *touch = lands && *touch > *lift ? *touch : clip->frame_count;
}

static bool play(amb_drive *drive, const amb_context *context, amb_cursor cursor, amb_flight flight) {
    if (cursor.slot != AMB_SLOT_NONE) {
        amb_hand_over(drive, context->cast, cursor,
                      context->tuning->blend * (flight == AMB_FLIGHT_FALLING ? 1.5f : quick_blend));
        drive->air.flight = (int32_t)flight;
    }
    return cursor.slot != AMB_SLOT_NONE;
}

static bool take_off(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    bool leaps =
        vec3_length(vec3_flat(drive->travel)) > context->tuning->leap_speed * amb_pace_of(cast->build);
    amb_cursor cursor = find(cast, leaps ? AMBLE_KIND_LEAP : AMBLE_KIND_JUMP);
    cursor = cursor.slot != AMB_SLOT_NONE ? cursor : find(cast, leaps ? AMBLE_KIND_JUMP : AMBLE_KIND_LEAP);
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    if (!clip) {
        return false;
    }
    int32_t lift = 0;
    int32_t touch = 0;
    find_flight(clip, &lift, &touch);
    cursor.frame = (float)amb_max_int(lift - 1, 0);
    if (clip->kind == AMBLE_KIND_LEAP && amb_clip_images(clip) == 2 &&
        drive->playback.cursor.slot != AMB_SLOT_NONE) {
        /* Off whichever foot it is on. */
        amb_cursor image = cursor;
        image.flags = AMB_CURSOR_MIRRORED;
        bool nearer = amb_cursor_pose_gap(cast, drive->playback.cursor, image) <
                      amb_cursor_pose_gap(cast, drive->playback.cursor, cursor);
        cursor = nearer ? image : cursor;
    }
    if (touch < clip->frame_count) {
        float rate = (float)(touch - lift) / clip->frames_per_second * context->tuning->walker.gravity /
                     (2 * drive->rising);
        cursor.rate = amb_clamp(rate, 1 / rate_range, rate_range);
    }
    return play(drive, context, cursor, AMB_FLIGHT_RISING);
}

bool amb_air_launches(const amb_drive *drive) {
    return drive->airborne && drive->rising > jumping_speed && drive->air.falling != not_falling;
}

void amb_air_note(amb_drive *drive) {
    amb_air *air = &drive->air;
    air->seconds = drive->airborne == (air->falling != 0) ? amb_min(air->seconds + AMB_TICK, 1000) : 0;
    air->falling = drive->airborne ? amb_max(-drive->rising, not_falling) : 0;
}

static void fly(amb_drive *drive, const amb_context *context) {
    const amb_cast *cast = context->cast;
    amb_cursor *cursor = &drive->playback.cursor;
    if (drive->air.flight == AMB_FLIGHT_RISING) {
        const amb_clip *clip = amb_cursor_clip(cast, *cursor);
        int32_t lift = 0;
        int32_t touch = 0;
        find_flight(clip, &lift, &touch);
        float last = touch < clip->frame_count ? (float)touch - reaching_seconds * clip->frames_per_second
                                               : (float)amb_clip_span(clip);
        bool overdue = -drive->rising > drive->air.seconds * context->tuning->walker.gravity * 0.55f;
        if (cursor->frame >= last &&
            !((overdue || touch >= clip->frame_count) &&
              play(drive, context, find(cast, AMBLE_KIND_FALL), AMB_FLIGHT_FALLING))) {
            cursor->rate =
                amb_approach(cursor->rate, waiting_rate, amb_closing(reaching_seconds / 2, AMB_TICK));
        }
    } else if (drive->air.flight != AMB_FLIGHT_FALLING) {
        drive->air.flight = AMB_FLIGHT_NONE;
        if (drive->rising > jumping_speed || drive->air.seconds > least_fall) {
            play(drive, context, find(cast, AMBLE_KIND_FALL), AMB_FLIGHT_FALLING);
        }
    }
}

/* A stance with no landing of its own may have a jump that lands. */
static amb_cursor find_landing(const amb_cast *cast) {
    amb_cursor cursor = find(cast, AMBLE_KIND_LAND);
    bool whole = cursor.slot == AMB_SLOT_NONE;
    cursor = whole ? find(cast, AMBLE_KIND_JUMP) : cursor;
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    int32_t lift = 0;
    int32_t touch = clip ? first_frame(clip, 0, true) : 0;
    if (clip && whole) {
        find_flight(clip, &lift, &touch);
    }
    bool lands = clip && touch + 1 < clip->frame_count;
    cursor.frame = lands ? (float)touch : 0;
    cursor.flags = AMB_CURSOR_ONCE;
    return clip && (!whole || lands) ? cursor : AMB_CURSOR_STILL;
}

static void land(amb_drive *drive, const amb_context *context, float fell) {
    const amb_cast *cast = context->cast;
    amb_air *air = &drive->air;
    float pace = amb_pace_of(cast->build);
    bool moves = drive->goal.gait != AMBLE_GAIT_STAND;
    if (air->flight == AMB_FLIGHT_LANDING) {
        bool over = amb_cursor_seconds_left(cast, drive->playback.cursor) < AMB_TICK ||
                    (moves && (air->seconds > least_landing * pace || amb_follows_place(context->tuning)));
        air->flight = over ? AMB_FLIGHT_NONE : air->flight;
        return;
    }
    bool runs_on = moves && vec3_length(vec3_flat(drive->travel)) > running_on * pace;
    drive->fade = air->flight != AMB_FLIGHT_NONE ? quick_blend * 1.5f * context->tuning->blend : drive->fade;
    air->flight = AMB_FLIGHT_NONE;
    if (fell > context->tuning->land_speed && !runs_on) {
        drive->fade = 0;
        play(drive, context, find_landing(cast), AMB_FLIGHT_LANDING);
    }
}

bool amb_air_tick(amb_drive *drive, const amb_context *context) {
    amb_air *air = &drive->air;
    bool was_aloft = air->falling != 0;
    if (!drive->airborne && !was_aloft && air->flight == AMB_FLIGHT_NONE) {
        return false;
    }
    bool launches = amb_air_launches(drive);
    float fell = air->falling;
    amb_air_note(drive);
    air->seconds = launches ? 0 : air->seconds;
    if (!drive->airborne) {
        land(drive, context, fell);
    } else if (!launches || !take_off(drive, context)) {
        fly(drive, context);
    }
    if (air->flight == AMB_FLIGHT_NONE) {
        return false;
    }
    float miss = drive->goal.aims && drive->airborne ? amb_wrap(drive->goal.yaw - drive->yaw) : 0;
    amb_fit_nothing(drive, 1);
    amb_fit_steering(drive, amb_clamp(steering_gain * miss, -most_steering, most_steering), 0);
    amb_fit_twist(drive, context, leading_twist);
    return true;
}
