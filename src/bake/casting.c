/* Gives each of a pack's clips its stance and its part, so that each role in each stance has one clip. */
#include "bake/pack.h"

#include <stdio.h>
#include <string.h>

/* Gait loops that go the same way, at speeds within this ratio of each other, do the same job. */
static const float same_speed = 1.12f;
static const float still_idle =
    0.15f; /* leg lengths that a loop may stray from its first pose, and be an idle */

static bool is_chosen(const amb_take *take) {
    return take->kind != AMBLE_KIND_TAKE && take->kind < AMBLE_KIND_ACT;
}

static bool has_many(uint8_t kind) {
    return kind >= AMBLE_KIND_START && kind <= AMBLE_KIND_SPIN;
}

/* With `closely`, a jog is not a run. */
static bool same_job(const amb_take *a, const amb_take *b, bool closely) {
    if (a->kind != AMBLE_KIND_GAIT || b->kind != AMBLE_KIND_GAIT) {
        return a->kind == b->kind && !has_many(a->kind);
    }
    float ours = vec3_length(a->travel[0]);
    float theirs = vec3_length(b->travel[0]);
    int32_t pace = amb_read_words(a->name).pace;
    bool same_word = closely ? pace != 0 && pace == amb_read_words(b->name).pace : a->gait == b->gait;
    return fabsf(amb_wrap(vec3_heading(a->travel[0]) - vec3_heading(b->travel[0]))) < AMB_SAME_WAY &&
           (same_word || (ours < same_speed * theirs && theirs < same_speed * ours));
}

/* Lower is a better claim to a job. */
static int32_t rank_of(const amb_take *take) {
    amb_words words = amb_read_words(take->name);
    bool given =
        take->hints.kind != AMBLE_FIND || take->hints.gait != AMBLE_FIND || take->hints.speed != AMBLE_UNSET;
    return given ? 0 : 1 + words.variant + 100 * (words.spare + (words.kind == AMBLE_FIND));
}

/* A clip gives way to one with a lower number: performed or keyed, then generated, then stand-ins. */
static int32_t remoteness_of(const amb_take *take) {
    return ((take->flags & AMB_CLIP_GENERATED) != 0) + 2 * ((take->flags & AMB_CLIP_STANDS_IN) != 0);
}

static bool is_done_in(const amble_bake *bake, const amb_take *take, const char *stance, bool closely,
                       bool by_better) {
    for (const amb_take *other = bake->takes; other < bake->takes + bake->take_count; other++) {
        if (other != take && other->kind == take->kind && remoteness_of(other) <= remoteness_of(take) &&
            strcmp(other->stance, stance) == 0 && same_job(take, other, closely) &&
            (!by_better || rank_of(other) < rank_of(take) ||
             (rank_of(other) == rank_of(take) && other < take))) {
            return true;
        }
    }
    return false;
}

/* The words that a name has to spare are its stance: "Walk_Formal" is the walk of the stance "formal". */
static bool name_stance(amble_bake *bake, amb_take *take) {
    amb_words words = amb_read_words(take->name);
    bool steady = take->kind == AMBLE_KIND_IDLE || take->kind == AMBLE_KIND_GAIT;
    bool named = take->authored && is_chosen(take) && *words.stance &&
                 (words.posture || (steady && take->hints.kind == AMBLE_FIND));
    take->stance = take->hints.stance ? take->hints.stance
                   : named            ? amb_copy_text(&bake->arena, words.stance)
                                      : "";
    return take->stance != NULL;
}

static bool plain_has(const amble_bake *bake, amble_kind kind) {
    for (const amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        bool matched = take->kind == AMBLE_KIND_TAKE && take->part < AMBLE_GAIT_COUNT &&
                       (take->part == AMBLE_GAIT_STAND) == (kind == AMBLE_KIND_IDLE);
        if (matched || (take->kind == kind && !*take->stance)) {
            return true;
        }
    }
    return false;
}

/* Of the first clip of a kind that was not given one. */
static const char *first_found_stance(const amble_bake *bake, amble_kind kind) {
    for (const amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        if (take->kind == kind && !take->hints.stance) {
            return take->stance;
        }
    }
    return "";
}

/* "Breathing Idle" and "Fast Run" are plain, where nothing plainer does their job. So is all of a pack of
 * which every clip holds a rifle. */
static void fill_plain_stance(amble_bake *bake) {
    for (amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        if (*take->stance && !take->hints.stance && !amb_read_words(take->name).posture &&
            !is_done_in(bake, take, "", amb_read_words(take->name).pace != 0, false)) {
            take->stance = "";
        }
    }
    for (amble_kind kind = AMBLE_KIND_GAIT; kind >= AMBLE_KIND_IDLE; kind--) {
        const char *stance = plain_has(bake, kind) ? "" : first_found_stance(bake, kind);
        for (amb_take *take = bake->takes; *stance && take < bake->takes + bake->take_count; take++) {
            bool goes = !take->hints.stance && strcmp(take->stance, stance) == 0 &&
                        (kind == AMBLE_KIND_GAIT || take->kind == kind);
            take->stance = goes ? "" : take->stance;
        }
    }
}

/* With no clip named as one, a loop that stands nearly still on both feet. */
static void find_idle(amble_bake *bake) {
    for (amb_take *take = bake->takes;
         take < bake->takes + bake->take_count && !plain_has(bake, AMBLE_KIND_IDLE); take++) {
        bool idles = take->kind == AMBLE_KIND_ACT && take->hints.kind == AMBLE_FIND &&
                     take->part == AMB_PART_UNSORTED && (take->flags & AMB_CLIP_LOOP) &&
                     amb_read_words(take->name).kind == AMBLE_FIND && (float)take->count > take->rate / 2;
        for (int32_t frame = 0; idles && frame < take->count; frame++) {
            idles = take->down[frame][AMB_LEFT] && take->down[frame][AMB_RIGHT] &&
                    amb_pose_gap(&take->build, take->poses, &take->poses[frame]) < still_idle;
        }
        take->kind = idles ? AMBLE_KIND_IDLE : take->kind;
    }
}

/* Whether a clip that it gives way to has its name, or does the job of one of these kinds. */
static bool is_outdone(const amble_bake *bake, const amb_take *take, uint32_t kinds) {
    for (const amb_take *other = bake->takes; other < bake->takes + bake->take_count; other++) {
        bool does_job = (kinds >> other->kind & 1U) && !*other->stance &&
                        (other->kind != AMBLE_KIND_GAIT || same_job(take, other, false));
        if (remoteness_of(other) < remoteness_of(take) &&
            (does_job || strcmp(other->name, take->name) == 0)) {
            return true;
        }
    }
    return false;
}

/* A pack's own jump serves for its leap, and one that comes with no fall is taken to hold its landing. A
 * body can lie in more ways than any set has get-ups for, so those give way only by name. */
static bool is_needed(const amble_bake *bake, const amb_take *take) {
    const uint32_t jumps = 1U << AMBLE_KIND_JUMP | 1U << AMBLE_KIND_LEAP;
    uint32_t kinds = is_chosen(take) && !has_many(take->kind) ? 1U << take->kind : 0;
    bool lands_in_jump = take->kind == AMBLE_KIND_LAND && !is_outdone(bake, take, 1U << AMBLE_KIND_FALL);
    return !is_outdone(bake, take, (kinds & jumps) || lands_in_jump ? kinds | jumps : kinds);
}

static void list_name(char *names, size_t size, const amb_take *take) {
    size_t used = strlen(names);
    (void)snprintf(names + used, size - used, "%s\"%.40s\"", used ? ", " : "", take->name);
}

/* A set with no gait goes beside another, which has its own stand-ins. */
static void drop_needless(amble_bake *bake) {
    char standing[AMBLE_MESSAGE_SIZE / 2] = "";
    char dropped[AMBLE_MESSAGE_SIZE / 2] = "";
    bool moves = plain_has(bake, AMBLE_KIND_GAIT);
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < bake->take_count; i++) {
        nearest = amb_min_int(nearest, remoteness_of(&bake->takes[i]));
    }
    for (int32_t i = 0; i < bake->take_count; i++) {
        const amb_take *take = &bake->takes[i];
        bool stands_in = (take->flags & AMB_CLIP_STANDS_IN) != 0;
        bool kept = is_needed(bake, take) && (moves || !stands_in || remoteness_of(take) == nearest);
        if (kept && stands_in && remoteness_of(take) > nearest) {
            list_name(standing, sizeof standing, take);
        } else if (!kept && !stands_in) {
            list_name(dropped, sizeof dropped, take);
        }
        if (!kept) {
            memmove(&bake->takes[i], take + 1, (size_t)(--bake->take_count - i) * sizeof *take);
            i--;
        }
    }
    if (*dropped) {
        amb_bake_note(bake, "Its own clips take the place of these generated ones: %s.", dropped);
    }
    if (*standing) {
        amb_bake_note(bake, "It had no clips of its own for these, so generated ones stand in: %s.",
                      standing);
    }
}

static amble_status list_stance(amble_bake *bake, const amb_take *take, amble_error *error) {
    for (int32_t i = 0; i < bake->stance_count; i++) {
        if (strcmp(bake->stances[i], take->stance) == 0) {
            return AMBLE_OK;
        }
    }
    if (bake->stance_count == AMB_MOST_STANCES) {
        return amb_fail(error, AMBLE_ERROR_LIMIT,
                        "A set has at most %d stances, and that of \"%s\" is one more.", AMB_MOST_STANCES,
                        take->name);
    }
    bake->stances[bake->stance_count++] = take->stance;
    return AMBLE_OK;
}

static amble_status file_take(amble_bake *bake, amb_take *take, amble_error *error) {
    amble_status status = AMBLE_OK;
    if (take->kind != AMBLE_KIND_TAKE && take->part < AMBLE_GAIT_COUNT) {
        take->gait = take->kind >= AMBLE_KIND_SPIN
                         ? AMBLE_GAIT_STAND
                         : (uint8_t)(take->hints.gait > 0 ? take->hints.gait : take->gait);
        take->part = take->gait;
        status = *take->stance || take->kind > AMBLE_KIND_SPIN
                     ? amb_bake_find_part(bake, AMB_OTHER_PART, &take->part, error)
                     : status;
    }
    take->stance = is_chosen(take) ? take->stance : "";
    /* A mirror image would have the weapon in the other hand. */
    take->flags &= *take->stance ? (uint8_t)~AMB_CLIP_MIRRORED : UINT8_MAX;
    amb_take_finish_oneshot(take);
    return status == AMBLE_OK ? list_stance(bake, take, error) : status;
}

/* A pack that has a gait to each side means each to be played its own way round. */
static bool has_twin(const amble_bake *bake, const amb_take *take) {
    amble_vec3 image = vec3_mirror(take->travel[0]);
    if (take->kind != AMBLE_KIND_GAIT || fabsf(image.x) < AMB_SAME_WAY * vec3_length(image)) {
        return false;
    }
    for (const amb_take *other = bake->takes; other < bake->takes + bake->take_count; other++) {
        if (other->kind == AMBLE_KIND_GAIT && strcmp(other->stance, take->stance) == 0 &&
            vec3_distance(other->travel[0], image) < AMB_SAME_WAY * vec3_length(image)) {
            return true;
        }
    }
    return false;
}

static void note_namesake(const amble_bake *bake, const amb_take *take) {
    for (const amb_take *other = bake->takes; take->authored && other < take; other++) {
        if (strcmp(other->name, take->name) == 0) {
            amb_bake_note(
                bake,
                "Two clips are named \"%s\", and that name will play the first; a recipe can rename one.",
                take->name);
            return;
        }
    }
}

amble_status amb_bake_cast_pack(amble_bake *bake, amble_error *error) {
    for (amb_take *take = bake->takes; take < bake->takes + bake->take_count; take++) {
        if (!name_stance(bake, take)) {
            return amb_fail_plainly(error, AMBLE_ERROR_MEMORY);
        }
    }
    fill_plain_stance(bake);
    find_idle(bake);
    drop_needless(bake);
    amb_take *const end = bake->takes + bake->take_count;
    bake->stances[bake->stance_count++] = "";
    amble_status status = AMBLE_OK;
    for (amb_take *take = bake->takes; status == AMBLE_OK && take < end; take++) {
        if (is_chosen(take) && rank_of(take) > 0 && is_done_in(bake, take, take->stance, true, true)) {
            take->kind = AMBLE_KIND_ACT;
        }
        note_namesake(bake, take);
        status = file_take(bake, take, error);
    }
    for (amb_take *take = bake->takes; take < end; take++) {
        take->flags &= has_twin(bake, take) ? (uint8_t)~AMB_CLIP_MIRRORED : UINT8_MAX;
    }
    return status;
}
