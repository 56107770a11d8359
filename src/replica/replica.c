#include "replica/replica.h"

#include <string.h>

/* Each record moves its idea of the time by this share, so that their jitter is averaged out. It then runs
 * fast or slow to get there in about so many seconds, by at most a share. */
static const float heeding = 0.15f, slewing_seconds = 0.4f, most_slew = 0.25f;
static const float lost_seconds = 0.5f; /* further out than this, its clock is set */
static const double long_past = 1;      /* seconds */
enum { STALE_RECORDS = 4 };             /* so many that are long past mean that the original has gone back */
static const double same_time = 1e-4;   /* seconds */
static const float mending_seconds = 0.17f;

/* Fills `unpacked` with a record and its neighbours, and points at those that there are. */
static void unpack(amb_replica *replica, const amb_cast *cast, int32_t middle, const amb_record *found[3]) {
    for (int32_t i = 0; i < 3; i++) {
        amb_record *record = &replica->unpacked[i];
        int32_t index = middle - 1 + i;
        found[i] = NULL;
        if (index < 0 || index >= replica->count) {
            continue;
        }
        const amb_held_record *held = &replica->held[index];
        if (i < 2 && held->clock > 0 && record[1].clock == held->clock) {
            *record = record[1];
        } else if (amb_record_read(held->bytes, held->size, cast, record, NULL) != AMBLE_OK) {
            continue;
        }
        found[i] = record;
    }
}

static void drop_all(amb_replica *replica) {
    replica->count = replica->stale = 0;
    replica->unpacked[1].clock = replica->unpacked[2].clock = 0;
}

void amb_replica_reseat(const amb_replica *replica, float earlier, amb_likeness *body) {
    if (replica->had_seat) {
        const amb_given_seat *now = &replica->seat, *before = &replica->seat_before;
        amble_quat turn = quat_nlerp(now->turn, before->turn, earlier);
        amble_quat change = quat_mul(turn, quat_inverse(body->turns[AMB_TURN_FRAME]));
        body->place = point_add(now->place, vec3_scale(point_sub(before->place, now->place), earlier));
        body->turns[AMB_TURN_FRAME] = turn;
        body->turns[AMB_TURN_FACING] = quat_mul(change, body->turns[AMB_TURN_FACING]);
    }
}

/* The clip that it had guessed is blended from, in case the record's is not where that had got to. */
static void mend_clips(amb_curve *curve, const amb_cast *cast, amb_cursor guessed, const amb_blend *older,
                       float aged) {
    curve->mends[0] = (amb_blend){guessed, amb_curve_cursor(curve, cast, curve->start), 0, mending_seconds};
    for (size_t i = 1; i < AMB_MOST_MENDS; i++) {
        curve->mends[i] = older[i - 1];
        curve->mends[i].age += aged;
    }
}

/* Makes for a record, from the body as it is by the clock. That is then set. */
static void make_for(amb_replica *replica, const amb_cast *cast, int32_t index, double clock,
                     amb_blend_cache *cache) {
    amb_curve *curve = &replica->curve;
    const amb_record *records[3];
    unpack(replica, cast, index, records);
    const amb_record *goal = records[1];
    if (!goal) {
        return;
    }
    bool joins = replica->drawn && !replica->fresh && goal->leaps == curve->goal.leaps;
    int32_t kind = curve->goal.kind;
    bool guessing = replica->clock > curve->goal.clock + same_time ||
                    goal->clock < clock + (double)replica->advance / 2 ||
                    curve->start + (double)curve->seconds > curve->goal.clock + same_time ||
                    clock != replica->clock;
    amb_likeness from[2];
    amb_cursor guessed = joins ? amb_curve_cursor(curve, cast, replica->clock) : AMB_CURSOR_STILL;
    amb_blend mends[AMB_MOST_MENDS];
    memcpy(mends, curve->mends, sizeof mends);
    float aged = amb_clamp((float)(replica->clock - curve->start), 0, mending_seconds);
    for (size_t later = 0; joins && later < 2; later++) {
        float moment = (float)later * AMB_CURVE_MOMENT;
        amb_curve_at(curve, cast, replica->clock + (double)moment, cache, &from[later], NULL);
        if (goal->kind != AMB_FRAME_SEAT && replica->advance > 0) {
            amb_replica_reseat(replica, -moment / replica->advance, &from[later]);
        }
    }
    amb_curve_aim(curve, cast, records[0], goal, records[2], cache);
    if (joins) {
        amb_curve_join(curve, cast, from, kind, guessing, clock, cache);
        mend_clips(curve, cast, guessed, mends, aged);
    }
    replica->clock = clock;
    replica->leapt = !joins;
    replica->drawn = true;
}

static void hold(amb_replica *replica, double clock, const uint8_t *bytes, size_t size) {
    int32_t at = replica->count;
    while (at > 0 && replica->held[at - 1].clock > clock - same_time) {
        at--;
    }
    if (at < replica->count && replica->held[at].clock < clock + same_time) {
        return;
    }
    /* They come faster than it needs. */
    replica->count = amb_min_int(replica->count, AMB_MOST_HELD_RECORDS - 1);
    at = amb_min_int(at, replica->count);
    memmove(replica->held + at + 1, replica->held + at,
            (size_t)(replica->count - at) * sizeof *replica->held);
    replica->count++;
    replica->held[at] = (amb_held_record){.clock = clock, .size = (uint32_t)size};
    memcpy(replica->held[at].bytes, bytes, size);
}

amble_status amb_replica_read(amb_replica *replica, const amb_cast *cast, float delay, const uint8_t *bytes,
                              size_t size, amb_blend_cache *cache, amble_error *error) {
    amb_record record;
    amble_status status = amb_record_read(bytes, size, cast, &record, error);
    if (status != AMBLE_OK) {
        return status;
    }
    bool newest = replica->count == 0 || record.clock > replica->held[replica->count - 1].clock;
    replica->stale = !newest && record.clock < replica->curve.goal.clock - long_past ? replica->stale + 1 : 0;
    /* A record is taken to be for the end of the next step. */
    float behind = (float)(record.clock - replica->clock) - delay - replica->advance;
    bool starts = !replica->drawn || replica->fresh;
    if (replica->stale >= STALE_RECORDS || (newest && (starts || fabsf(behind) > lost_seconds + delay))) {
        drop_all(replica);
        replica->fresh = starts;
        replica->behind = starts ? -delay : 0;
        hold(replica, record.clock, bytes, size);
        make_for(replica, cast, 0, record.clock - (starts ? 0 : (double)(delay + replica->advance)), cache);
    } else if (replica->count == 0 || record.clock > replica->held[0].clock) {
        replica->behind += newest ? heeding * (behind - replica->behind) : 0;
        hold(replica, record.clock, bytes, size);
    }
    return AMBLE_OK;
}

void amb_replica_seat(amb_replica *replica, amble_point place, amble_quat turn) {
    replica->given = (amb_given_seat){place, turn};
    replica->has_seat = true;
}

void amb_replica_advance(amb_replica *replica, const amb_cast *cast, float seconds, amb_blend_cache *cache) {
    float slew = seconds * amb_clamp(replica->behind / slewing_seconds, -most_slew, most_slew);
    float advance = replica->fresh ? 0 : seconds + slew;
    replica->behind = fabsf(replica->behind) > 1e-7f ? replica->behind - slew : 0;
    replica->leapt = replica->fresh;
    double then = replica->clock + (double)advance;
    int32_t next = 0;
    while (next + 1 < replica->count && replica->held[next].clock < then - same_time) {
        next++;
    }
    if (replica->count > 0 && replica->held[next].clock != replica->curve.goal.clock) {
        make_for(replica, cast, next, replica->clock, cache);
    }
    int32_t spent = amb_max_int(next - 1, 0);
    replica->count -= spent;
    memmove(replica->held, replica->held + spent, (size_t)replica->count * sizeof *replica->held);
    replica->fresh = false;
    replica->clock = then;
    replica->advance = advance > 0 ? advance : seconds;
    replica->has_seat = replica->has_seat && replica->curve.goal.kind == AMB_FRAME_SEAT;
    replica->seat_before = replica->had_seat && !replica->leapt ? replica->seat : replica->given;
    replica->seat = replica->given;
    replica->had_seat = replica->has_seat;
}

void amb_replica_forget(amb_replica *replica, const amb_cast *cast, amb_blend_cache *cache) {
    amb_record held = replica->curve.goal;
    amb_curve_at(&replica->curve, cast, replica->clock, cache, &held.body, NULL);
    held.clock = replica->clock;
    held.clips = (amb_clips){.playback.cursor = AMB_CURSOR_STILL};
    amb_curve_aim(&replica->curve, cast, NULL, &held, NULL, NULL);
    drop_all(replica);
}
