/* A snapshot is a header and then the state of each slot that has been used, byte for byte. */
#include "base/error.h"
#include "base/hash.h"
#include "world/layers.h"

#include <amble/snapshot.h>

#include <string.h>

enum { SNAPSHOT_VERSION = 1 };
static const char snapshot_magic[8] = {'A', 'M', 'B', 'L', 'E', 'S', 'N', 'P'};
static const float largest_value = 1e7f; /* of any float in a sound state */

typedef struct header {
    char magic[8];
    uint32_t version;
    uint32_t state_size;
    uint64_t hash; /* of the clock and then of each state */
    struct {
        uint64_t step_count;
        float seconds;
        uint32_t used;
    } clock;
} header;

_Static_assert(sizeof(amb_state) <= 4096, "a character's state is within four kilobytes");

/* Without any padding at its end. */
enum { STATE_SIZE = offsetof(amb_state, mover) + sizeof(amb_mover) };

static header header_of(const amble_world *world) {
    header made = {.version = SNAPSHOT_VERSION,
                   .state_size = STATE_SIZE,
                   .clock = {world->step_count, world->seconds, (uint32_t)world->used}};
    memcpy(made.magic, snapshot_magic, sizeof made.magic);
    made.hash = amb_hash(0, &made.clock, sizeof made.clock);
    for (int32_t slot = 0; slot < world->used; slot++) {
        made.hash = amb_hash(made.hash, &world->characters[slot].state, STATE_SIZE);
    }
    return made;
}

uint64_t amble_world_hash(const amble_world *world) {
    return world ? header_of(world).hash : 0;
}

size_t amble_snapshot_size(const amble_world *world) {
    return world ? sizeof(header) + (size_t)world->used * STATE_SIZE : 0;
}

amble_status amble_snapshot(const amble_world *world, void *bytes, size_t size) {
    if (!world || !bytes) {
        return AMBLE_ERROR_ARGUMENT;
    }
    if (world->stepping || size < amble_snapshot_size(world)) {
        return world->stepping ? AMBLE_ERROR_ORDER : AMBLE_ERROR_BUFFER;
    }
    header head = header_of(world);
    memcpy(bytes, &head, sizeof head);
    for (size_t slot = 0; slot < (size_t)world->used; slot++) {
        memcpy((char *)bytes + sizeof head + slot * STATE_SIZE, &world->characters[slot].state, STATE_SIZE);
    }
    return AMBLE_OK;
}

typedef struct audit {
    const amb_cast *cast;
    uint8_t slots; /* that may be named */
    bool sound;
} audit;

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a visitor */
static void audit_clip(void *user, uint8_t *slot, uint16_t clip) {
    audit *so_far = user;
    const amble_set *set = *slot < so_far->slots ? so_far->cast->sets[*slot] : NULL;
    so_far->sound = so_far->sound && (*slot == AMB_SLOT_NONE || (set && clip < set->clip_count));
}

static bool waits(uint8_t slot) {
    return slot >= AMB_SLOT_WAITING && slot != AMB_SLOT_NONE;
}

/* Once its clips are known to be there. Sets that wait can be replaced, so nothing that plays may name one.
 */
static bool cursor_is_sound(const amb_cast *cast, amb_cursor cursor, bool may_wait) {
    const amb_clip *clip = amb_cursor_clip(cast, cursor);
    bool sound = cursor.rate > 0 && (may_wait || !waits(cursor.slot)) &&
                 (!clip || (cursor.frame >= 0 && cursor.frame <= (float)clip->frame_count &&
                            (!(cursor.flags & AMB_CURSOR_MIRRORED) || amb_clip_images(clip) == 2)));
    for (size_t i = 0; sound && i + 1 < AMBLE_MOST_MIXED; i++) {
        amb_partner partner = cursor.partners[i];
        sound = !partner.marks ||
                (clip && partner.slot != AMB_SLOT_NONE && waits(partner.slot) == waits(cursor.slot) &&
                 partner.weight >= 0 && partner.weight <= 1 &&
                 (!(partner.marks & AMB_PARTNER_MIRRORED) ||
                  amb_clip_images(&cast->sets[partner.slot]->clips[partner.clip]) == 2));
    }
    return sound;
}

/* Whatever takes it for granted that a clip plays must have one. */
static bool choices_are_sound(const amb_drive *drive, const amb_cast *cast) {
    const amb_act *act = &drive->act;
    bool plays = drive->playback.cursor.slot != AMB_SLOT_NONE;
    bool needs_clip = amb_drive_is_overruled(drive) || drive->selector.selection == AMB_SELECTING_TRANSITION;
    return (plays || !needs_clip) && (!act->cut || act->cut_slot < AMB_SLOT_WAITING) &&
           (act->acting == AMB_ACTING_NOT
                ? !act->mixes
                : act->cursor.slot != AMB_SLOT_NONE &&
                      cursor_is_sound(cast, act->cursor, act->acting == AMB_ACTING_SOON));
}

static bool feat_is_sound(const amb_state *state) {
    const amb_feat *feat = &state->mover.drive.feat;
    bool plays = feat->phase >= AMB_FEAT_APPROACHING && feat->phase != AMB_FEAT_HOPPING;
    return feat->phase <= AMB_FEAT_HOPPING && (!plays || feat->fitting.slot != AMB_SLOT_NONE) &&
           amb_place_check(state->object, 0) == AMBLE_OK;
}

/* A hash finds damage, but not a state that was made up: none of those may lead outside an array. */
static bool state_is_sound(amb_state *state, const amb_cast *cast) {
    /* The mover's small counts and flags read as tiny floats. */
    float values[sizeof state->mover / sizeof(float)];
    memcpy(values, &state->mover, sizeof values);
    bool sound = true;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        sound = sound && fabsf(values[i]) < largest_value;
    }
    const amb_walls *walls = &state->mover.way.walls;
    const amb_drive *drive = &state->mover.drive;
    const amb_playback *playback = &drive->playback;
    sound = sound && amb_tuning_check(&state->tuning) == AMBLE_OK &&
            amb_place_check(state->place, 0) == AMBLE_OK && amb_place_check(state->placed, 0) == AMBLE_OK &&
            amb_place_check((amble_point){.y = state->floor}, 0) == AMBLE_OK && state->mover.jump >= 0 &&
            walls->count <= AMB_MOST_WALLS && walls->felt <= walls->count && drive->lead >= 0 &&
            drive->lead <= AMB_TICK && drive->scale.value > 0 && drive->goal.gait < AMBLE_GAIT_COUNT &&
            playback->blend_count >= 0 && playback->blend_count <= AMB_MOST_BLENDS &&
            drive->stride.value > 0 && amb_style_is_sound(&drive->style) && drive->fade >= 0 &&
            amb_place_check(state->target, 0) == AMBLE_OK && amb_journey_is_sound(state);
    audit clips = {cast, state->sets_waiting ? AMB_SLOTS : AMB_SLOT_WAITING, sound};
    if (sound) {
        amb_each_clip(state, audit_clip, &clips);
    }
    sound = clips.sound && cursor_is_sound(cast, playback->cursor, false) && choices_are_sound(drive, cast) &&
            feat_is_sound(state) && amb_layers_are_sound(&state->layers, cast);
    for (int32_t i = 0; sound && i < playback->blend_count; i++) {
        const amb_blend *blend = &playback->blends[i];
        sound = cursor_is_sound(cast, blend->from, false) && cursor_is_sound(cast, blend->to, false) &&
                blend->age > 0 && blend->seconds > 0;
    }
    return sound;
}

static amble_status check_header(const amble_world *world, const char *bytes, size_t size, header *head,
                                 amble_error *error) {
    if (size < sizeof *head || memcmp(bytes, snapshot_magic, sizeof snapshot_magic) != 0) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "This is not a snapshot of Amble's, or it is cut short.");
    }
    memcpy(head, bytes, sizeof *head);
    if (head->version != SNAPSHOT_VERSION) {
        return amb_fail(error, AMBLE_ERROR_UNSUPPORTED,
                        "The snapshot is of version %u and this Amble reads version %d.",
                        (unsigned)head->version, SNAPSHOT_VERSION);
    }
    bool whole = head->state_size == STATE_SIZE && (size - sizeof *head) / STATE_SIZE >= head->clock.used;
    uint64_t hash = amb_hash(0, &head->clock, sizeof head->clock);
    for (size_t slot = 0; whole && slot < head->clock.used; slot++) {
        hash = amb_hash(hash, bytes + sizeof *head + slot * STATE_SIZE, STATE_SIZE);
    }
    if (!whole || hash != head->hash || !(head->clock.seconds >= 0 && head->clock.seconds <= 1)) {
        return amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot is cut short or damaged.");
    }
    if (head->clock.used > (uint32_t)world->desc.capacity) {
        return amb_fail(error, AMBLE_ERROR_LIMIT, "The snapshot needs a world with a capacity of %u.",
                        (unsigned)head->clock.used);
    }
    return AMBLE_OK;
}

static amble_status read_character(const amble_world *world, const char *bytes, size_t slot,
                                   amb_character *character, amble_error *error) {
    *character = (amb_character){0};
    memcpy(&character->state, bytes + sizeof(header) + slot * STATE_SIZE, STATE_SIZE);
    if (!character->state.alive) {
        return AMBLE_OK;
    }
    if (!amb_resolve(world, &character->state, &character->cast)) {
        return amb_fail(error, AMBLE_ERROR_NOT_FOUND,
                        "The snapshot uses a rig or a set that this world is not keeping; give it with "
                        "amble_keep_rig or amble_keep_set.");
    }
    return state_is_sound(&character->state, &character->cast)
               ? AMBLE_OK
               : amb_fail(error, AMBLE_ERROR_FORMAT, "The snapshot holds a character that cannot be.");
}

amble_status amble_restore(amble_world *world, const void *bytes, size_t size, amble_error *error) {
    if (!world || !bytes || world->stepping) {
        return amb_fail_plainly(error, world && bytes ? AMBLE_ERROR_ORDER : AMBLE_ERROR_ARGUMENT);
    }
    header head = {0};
    amble_status status = check_header(world, bytes, size, &head, error);
    for (size_t slot = 0; status == AMBLE_OK && slot < head.clock.used; slot++) {
        amb_character trial;
        status = read_character(world, bytes, slot, &trial, error);
    }
    if (status != AMBLE_OK) {
        return status;
    }
    for (size_t slot = 0; slot < head.clock.used; slot++) {
        read_character(world, bytes, slot, &world->characters[slot], NULL);
        amb_blend_cache_empty(&world->caches[slot]);
    }
    for (size_t slot = head.clock.used; slot < (size_t)world->used; slot++) {
        world->characters[slot] = (amb_character){0};
    }
    world->used = (int32_t)head.clock.used;
    world->first_free = 0;
    world->step_count = head.clock.step_count;
    world->seconds = head.clock.seconds;
    world->event_count = 0;
    world->events_dropped = 0;
    return AMBLE_OK;
}
