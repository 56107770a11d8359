/* Reads a clip's name as packs write them: "Jog_Fwd_Loop", "Armature|RunningStrafeLeft", "Crouched Walking".
 */
#include "bake/pack.h"

#include <string.h>

typedef enum meaning {
    IDLES,
    WALKS,
    JOGS,
    RUNS,
    SPRINTS, /* in this order */
    STRAFES,
    STARTS,
    STOPS,
    TURNS,
    JUMPS,
    LEAPS,
    FALLS,
    LANDS,
    LOOPS,
    TO,
    DEED,
    POSTURE,
    FILLER,
    MEANINGS
} meaning;

/* Each word stands between spaces, and is also known with an ending such as "ing". */
static const char *const vocabulary[MEANINGS] = {
    [IDLES] = " idle stand still breath ",
    [WALKS] = " walk ",
    [JOGS] = " jog trot ",
    [RUNS] = " run canter ",
    [SPRINTS] = " sprint gallop ",
    [STRAFES] = " strafe sidestep backpedal ",
    [STARTS] = " start begin takeoff launch ",
    [STOPS] = " stop end halt ",
    [TURNS] = " turn pivot ",
    [JUMPS] = " jump ",
    [LEAPS] = " leap ",
    [FALLS] = " fall air airborne inair ",
    [LANDS] = " land ",
    [LOOPS] = " loop cycle ",
    [TO] = " to ",
    [DEED] = (" attack dodge roll dash slide hit death die kick punch shoot fire reload throw slash stab "
              "cast dance enter exit pose tpose up down vault climb react flip "),
    [POSTURE] =
        (" crouch sneak crawl prone swim sit lie kneel rifle pistol gun bow sword shield melee ranged spell "
         "torch aim fight combat carry push injured unarmed "),
    [FILLER] = (" fwd forward front back backward bwd left right l r in place inplace ip rm root motion anim "
                "animation armature mixamo com take default standard normal hold with the mm mf ")};

enum { LONGEST_WORD = 30, MOST_DIGITS = 2 };

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* The bytes of other scripts count as small letters. */
static bool is_lower(char letter) {
    return (letter >= 'a' && letter <= 'z') || (uint8_t)letter >= 0x80U;
}

/* Copies the next word in lower case, and returns where the one after it may begin. A digit goes with one
 * capital after it, as in "2H". */
static const char *next_word(const char *at, char word[LONGEST_WORD + 1]) {
    while (*at && !is_upper(*at) && !is_lower(*at) && !is_digit(*at)) {
        at++;
    }
    const char *end = at;
    for (; is_digit(*end); end++) {
    }
    while (is_upper(*end) && (end == at || !is_lower(end[1]))) {
        end++;
    }
    while (is_lower(*end) && !is_digit(*at)) {
        end++;
    }
    size_t length = (size_t)(end - at) <= LONGEST_WORD ? (size_t)(end - at) : 0;
    for (size_t i = 0; i < length; i++) {
        word[i] = (char)(is_upper(at[i]) ? at[i] - 'A' + 'a' : at[i]);
    }
    word[length] = 0;
    return end;
}

/* Whether `word` is `stem` with nothing after it but an ending: "runs", "running", "strafing", "idle". */
static bool is_form_of(const char *word, const char *stem, size_t length) {
    size_t shared = length - (length > 3 && stem[length - 1] == 'e');
    if (strncmp(word, stem, shared) != 0) {
        return false;
    }
    const char *rest = word + shared;
    if (strncmp(word, stem, length) == 0 &&
        (!word[length] || (length > 2 && strcmp(word + length, "s") == 0))) {
        return true;
    }
    rest += *rest == stem[length - 1] && shared == length;
    return length > 2 && (strcmp(rest, "ing") == 0 || strcmp(rest, "ed") == 0);
}

/* Leaves a known word as its stem. */
static meaning look_up(char *word) {
    for (size_t each = 0; each < MEANINGS; each++) {
        for (const char *stem = vocabulary[each] + 1; *stem; stem += strcspn(stem, " ") + 1) {
            size_t length = strcspn(stem, " ");
            if (is_form_of(word, stem, length)) {
                memcpy(word, stem, length);
                word[length] = 0;
                return (meaning)each;
            }
        }
    }
    return MEANINGS;
}

static void add_to_stance(char *stance, const char *word) {
    size_t used = strlen(stance);
    if (used + strlen(word) + 1 <= AMB_LONGEST_STANCE) {
        stance[used] = ' ';
        memcpy(stance + used + (used > 0), word, strlen(word) + 1);
    }
}

static bool has(uint32_t found, meaning one) {
    return (found >> one & 1U) != 0;
}

static int32_t air_kind(uint32_t found, bool travels) {
    if (has(found, LANDS) || has(found, STOPS)) {
        return AMBLE_KIND_LAND;
    }
    if (has(found, FALLS) || has(found, LOOPS) || (has(found, IDLES) && !has(found, STARTS))) {
        return AMBLE_KIND_FALL;
    }
    return travels || has(found, LEAPS) ? AMBLE_KIND_LEAP : AMBLE_KIND_JUMP;
}

/* `first` is which of the idle and the gaits was named first. */
static int32_t kind_of(uint32_t found, meaning first, bool travels) {
    if (has(found, DEED)) {
        return AMBLE_KIND_ACT;
    }
    if (has(found, JUMPS) || has(found, LEAPS) || has(found, FALLS) || has(found, LANDS)) {
        return air_kind(found, travels);
    }
    bool changes = has(found, TO) && has(found, IDLES);
    if (travels && (has(found, STARTS) || (changes && first == IDLES))) {
        return AMBLE_KIND_START;
    }
    if (travels && (has(found, STOPS) || changes)) {
        return AMBLE_KIND_STOP;
    }
    if (has(found, TO) || has(found, STARTS) || has(found, STOPS)) {
        return AMBLE_KIND_ACT;
    }
    if (has(found, TURNS)) {
        return travels ? AMBLE_KIND_TURN : AMBLE_KIND_SPIN;
    }
    return travels || has(found, STRAFES) ? AMBLE_KIND_GAIT
           : has(found, IDLES)            ? AMBLE_KIND_IDLE
                                          : AMBLE_FIND;
}

amb_words amb_read_words(const char *name) {
    static const int32_t gaits[] = {AMBLE_FIND, AMBLE_GAIT_WALK, AMBLE_GAIT_RUN, AMBLE_GAIT_RUN,
                                    AMBLE_GAIT_SPRINT};
    amb_words words = {0};
    uint32_t found = 0;
    meaning first = MEANINGS;
    const char *bar = strrchr(name, '|');
    for (const char *at = bar ? bar + 1 : name; *at;) {
        char word[LONGEST_WORD + 2] = "";
        at = next_word(at, word);
        size_t length = strlen(word);
        words.loops = words.loops || (length > 4 && strcmp(word + length - 3, "ing") == 0);
        meaning means = look_up(word);
        found |= 1U << means;
        first = first == MEANINGS && means <= SPRINTS ? means : first;
        words.pace = means <= SPRINTS ? amb_max_int(words.pace, (int32_t)means) : words.pace;
        if (means == MEANINGS && length > 0 && (length == 1 || is_digit(word[length - 1]))) {
            words.variant =
                length > MOST_DIGITS ? 0 : amb_max_int(word[length - 1] - (is_digit(word[0]) ? '1' : 'a'), 0);
        } else if (length > 0 && (means == MEANINGS || means == POSTURE)) {
            add_to_stance(words.stance, word);
            words.spare += means == MEANINGS;
        }
    }
    words.gait = gaits[words.pace];
    words.kind = kind_of(found, first, words.pace >= WALKS);
    words.loops = words.loops || has(found, LOOPS);
    words.posture = has(found, POSTURE);
    return words;
}
