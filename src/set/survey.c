/* Measures what a set's clips hold, and says what they lack. */
#include "set/features.h"

/* For the standard leg, in metres a second: a body slower than the first stands, and one faster than
 * the second is under way. The gap keeps a sway from counting as a start. */
static const float standing_speed = 0.15f;
static const float moving_speed = 0.6f;
static const float turning_speed = 0.5f; /* radians a second */
static const float least_turn = 60 * AMB_DEGREE;
static const float sustained_seconds = 0.5f; /* a speed counts once it has been kept this long */

static amble_vec3 travel_at(const amb_clip *clip, int32_t frame) {
    return clip->footwork[amb_clip_frame(clip, frame) + AMB_PADDING_BEFORE].footwork.travel;
}

static void count_changes(const amb_clip *clip, float pace, amble_gait_coverage *gait) {
    bool moving = vec3_length(vec3_flat(travel_at(clip, 0))) > 2 * standing_speed * pace;
    float turned = 0;
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        amble_vec3 travel = travel_at(clip, frame);
        float speed = vec3_length(vec3_flat(travel)) / pace;
        if (moving ? speed < standing_speed : speed > moving_speed) {
            moving = !moving;
            *(moving ? &gait->starts : &gait->stops) += amb_clip_images(clip);
        }
        bool turning =
            fabsf(travel.y) > turning_speed && travel.y * turned >= 0 && frame + 1 < clip->frame_count;
        gait->turns += !turning && fabsf(turned) > least_turn ? amb_clip_images(clip) : 0;
        turned = turning ? turned + travel.y / clip->frames_per_second : 0;
    }
}

static void note_speeds(const amb_clip *clip, float pace, amble_gait_coverage *gait) {
    int32_t apart = amb_round(sustained_seconds * clip->frames_per_second);
    for (int32_t frame = 0; frame + (amb_clip_loops(clip) ? 0 : apart) < clip->frame_count; frame++) {
        amble_vec3 from = vec3_flat(travel_at(clip, frame));
        amble_vec3 to = vec3_flat(travel_at(clip, frame + apart));
        amble_vec3 mean = vec3_lerp(from, to, 0.5f);
        float speed = vec3_length(mean);
        if (speed < 2 * standing_speed * pace || vec3_distance(from, to) > 0.25f * speed) {
            continue;
        }
        if (fabsf(mean.z) > fabsf(mean.x)) {
            float *fastest = mean.z > 0 ? &gait->fastest : &gait->backward;
            *fastest = amb_max(*fastest, speed);
        } else {
            gait->left = mean.x > 0 || amb_clip_images(clip) == 2 ? amb_max(gait->left, speed) : gait->left;
            gait->right =
                mean.x < 0 || amb_clip_images(clip) == 2 ? amb_max(gait->right, speed) : gait->right;
        }
    }
    if (amb_clip_loops(clip) && fabsf(clip->direction) < AMB_PI / 4 && clip->part != AMBLE_GAIT_STAND) {
        gait->slowest = gait->slowest > 0 ? amb_min(gait->slowest, clip->speed) : clip->speed;
    }
}

static void lack(amble_coverage *coverage, bool lacking, const char *sentence) {
    if (lacking && coverage->lack_count < (int32_t)(sizeof coverage->lacks / sizeof *coverage->lacks)) {
        coverage->lacks[coverage->lack_count++] = sentence;
    }
}

/* What the plain stance has that the table does not show. */
typedef struct extras {
    uint32_t kinds;             /* a bit for each */
    bool treads, backs, sidles; /* by loops that the bake generated */
    bool by_takes;              /* it moves by takes, and so can go from one to another */
} extras;

static bool has_kind(const extras *found, amble_kind kind) {
    return (found->kinds >> kind & 1U) != 0;
}

static void list_gait_lacks(amble_coverage *coverage, const extras *found) {
    const amble_gait_coverage *walk = &coverage->gaits[AMBLE_GAIT_WALK];
    const amble_gait_coverage *run = &coverage->gaits[AMBLE_GAIT_RUN];
    bool walks = walk->seconds > 0;
    bool runs = run->seconds > 0;
    bool sprints = coverage->gaits[AMBLE_GAIT_SPRINT].seconds > 0;
    bool takes = found->by_takes;
    lack(coverage, !walks,
         runs || sprints ? "No walk: a slow speed is played by the slowest gait there is."
                         : "No walk or run: it needs the gaits of another set.");
    lack(coverage, walks && walk->loops == 0,
         takes ? "No steady walk: a long walk moves from take to take." : "No loop of a walk.");
    lack(coverage, walks && walk->starts == 0, "No starts into a walk: it blends in from the stand.");
    lack(coverage, walks && walk->stops == 0,
         takes ? "No stops from a walk: it blends out to the stand."
               : "No stops from a walk: its steps shorten, and it blends out to the stand.");
    lack(coverage, walks && walk->turns == 0, "No turns at a walk: it is steered round.");
    lack(coverage, !runs && (walks || sprints),
         sprints ? "No run: the nearest gait is fitted to its speeds."
                 : "No run: a speed above the walk's is limited.");
    lack(coverage, runs && run->loops == 0,
         takes ? "No steady run: a long run moves from take to take." : "No loop of a run.");
    lack(coverage, runs && run->starts == 0,
         "No starts into a run: it gathers speed from a walk or a blend.");
    lack(coverage, runs && run->stops == 0, "No stops from a run: it slows by a walk or a blend.");
    lack(coverage, runs && run->turns == 0, "No turns at a run: it is steered round.");
    lack(coverage, runs && !sprints, "No sprint: a speed above the run's is limited.");
}

static void list_way_lacks(amble_coverage *coverage, const extras *found) {
    const amble_gait_coverage *walk = &coverage->gaits[AMBLE_GAIT_WALK];
    const amble_gait_coverage *run = &coverage->gaits[AMBLE_GAIT_RUN];
    lack(coverage, walk->backward + run->backward == 0,
         found->backs ? "No backing: it is generated from the forward loops, in reverse."
                      : "No backing: the character turns to go.");
    lack(coverage, walk->left + run->left == 0 || walk->right + run->right == 0,
         found->sidles ? "No side steps to one side or both: slow ones are generated, and at speed the legs "
                         "turn that way under the chest."
                       : "No side steps to one side or both: the legs turn that way under the chest.");
}

static void list_air_lacks(amble_coverage *coverage, const extras *found) {
    bool jumps = has_kind(found, AMBLE_KIND_JUMP) || has_kind(found, AMBLE_KIND_LEAP);
    bool falls = has_kind(found, AMBLE_KIND_FALL);
    lack(coverage, !jumps,
         falls ? "No jump: the fall plays from the take-off."
               : "No jump or fall: the stand or the gait goes on in the air.");
    lack(coverage, jumps && !falls, "No fall: a long jump slows to a hold, and a drop keeps its gait.");
    lack(coverage, !has_kind(found, AMBLE_KIND_LAND),
         has_kind(found, AMBLE_KIND_JUMP) ? "No landing: the jump's own end plays, if it comes down."
                                          : "No landing: it comes down into the stand or the gait.");
}

static void list_lacks(amble_coverage *coverage, const extras *found) {
    const amble_gait_coverage *stand = &coverage->gaits[AMBLE_GAIT_STAND];
    lack(coverage, stand->loops == 0, "No idle: a character at rest holds a still pose.");
    lack(coverage, stand->turns == 0,
         found->treads ? "No turns on the spot: it is steered round on generated steps."
                       : "No turns on the spot: the body is turned, and its feet step after it.");
    list_gait_lacks(coverage, found);
    list_way_lacks(coverage, found);
    list_air_lacks(coverage, found);
}

static void note_generated(const amb_clip *clip, extras *found) {
    found->treads |= amb_clip_treads(clip);
    found->sidles |= amb_clip_goes_sideways(clip);
    found->backs |= clip->kind == AMBLE_KIND_GAIT && fabsf(clip->direction) > 3 * AMB_PI / 4;
}

/* A pack's clip does what its kind says, even if it was authored in place. */
static void count_clip(const amb_clip *clip, float pace, amble_gait_coverage *gait) {
    bool spins = clip->kind == AMBLE_KIND_SPIN;
    int32_t *count = amb_clip_loops(clip) && !spins           ? &gait->loops
                     : clip->kind == AMBLE_KIND_START         ? &gait->starts
                     : clip->kind == AMBLE_KIND_STOP          ? &gait->stops
                     : clip->kind == AMBLE_KIND_TURN || spins ? &gait->turns
                                                              : NULL;
    if (count) {
        *count += amb_clip_images(clip);
    } else {
        count_changes(clip, pace, gait);
    }
}

void amb_set_survey(amble_set *set) {
    float pace = amb_pace_of(&set->build);
    extras found = {0};
    for (const amb_clip *clip = set->clips; clip < set->clips + set->clip_count; clip++) {
        bool made = (clip->flags & AMB_CLIP_CUT) != 0;
        found.kinds |= clip->stance == 0 ? 1U << clip->kind : 0;
        if (clip->part >= AMBLE_GAIT_COUNT) {
            continue;
        }
        if (made && clip->kind != AMBLE_KIND_TAKE) {
            note_generated(clip, &found);
            continue;
        }
        found.by_takes |= clip->kind == AMBLE_KIND_TAKE && clip->part != AMBLE_GAIT_STAND;
        amble_gait_coverage *gait = &set->coverage.gaits[clip->part];
        gait->seconds += made ? 0 : amb_clip_seconds(clip);
        note_speeds(clip, pace, gait);
        count_clip(clip, pace, gait);
    }
    list_lacks(&set->coverage, &found);
}
