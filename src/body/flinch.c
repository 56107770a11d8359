#include "body/flinch.h"

#include "set/features.h"

#define PART(name) AMBLE_PART_##name

/* A person's, and the left arm's. Angles are about the parent's axes. */
typedef struct sinew {
    amble_vec3 stiffness; /* newton-metres a radian, or newtons a metre */
    float drag;           /* seconds: its damping over its stiffness. Less whips more */
    amble_vec3 low, high; /* the furthest that it goes */
    amble_vec3 curl;      /* where a shot takes it */
    amble_vec3 balance;   /* and a stagger */
} sinew;

#define WITHIN(x, y, z)                                                                                      \
    {-(x), -(y), -(z)}, {                                                                                    \
        (x), (y), (z)                                                                                        \
    }

static const sinew pelvis = {{1300, 7000, 1150},      0.26f,
                             {-0.12f, -0.2f, -0.14f}, {0.12f, 0.005f, 0.14f},
                             {0, -0.07f, -0.03f},     {0, -0.075f, 0}};
static const sinew sinews[PART(RIGHT_UPPER_ARM)] = {
    {{440, 120, 700}, 0.18f, WITHIN(0.35f, 0.3f, 0.2f), {0.12f, 0, 0}, {0, 0, 0}},
    {{420, 90, 450}, 0.13f, WITHIN(0.35f, 0.2f, 0.25f), {0.22f, 0, 0}, {0, 0, 0}},
    {{300, 70, 320}, 0.13f, WITHIN(0.3f, 0.25f, 0.2f), {0.2f, 0, 0}, {0.05f, 0, 0}},
    {{200, 60, 220}, 0.13f, WITHIN(0.25f, 0.25f, 0.2f), {0.14f, 0, 0}, {0.05f, 0, 0}},
    {{22, 5, 24}, 0.085f, WITHIN(0.5f, 0.5f, 0.35f), {0.12f, 0, 0}, {0.05f, 0, 0}},
    {{14, 4, 16}, 0.07f, WITHIN(0.35f, 0.5f, 0.25f), {0.1f, 0, 0}, {0, 0, 0}},
    {{17, 8, 17},
     0.16f,
     {-1.3f, -0.7f, -0.07f},
     {0.9f, 0.7f, 1.2f},
     {-0.5f, -0.25f, 0.05f},
     {-0.35f, 0, 0.6f}},
    {{1e4f, 6, 1e4f}, 0.11f, {0, -1.6f, 0}, {0, 1, 0}, {0, -1.2f, 0}, {0, -0.65f, 0}},
    {{0.4f, 1.2f, 0.8f}, 0.07f, WITHIN(0.6f, 0.35f, 0.8f), {0, 0, -0.2f}, {0, 0, 0.15f}}};

static const float carried_legs = 0.4f; /* the share of their mass that goes with the pelvis */
/* A person starts away from a blow, and so moves this many times as far as it would push them. */
static const float start = 1.9f;
static const float fastest_struck = 5; /* metres a second; the rest of a blow goes on to the parent */
/* The share of their stiffness that the muscles at a blow lose, less by half at each joint away; and the
 * seconds in which they find it again. */
static const float most_slackness = 0.6f;
static const float slack_lag = 0.25f;
static const float curl_seconds = 0.33f;
static const float wince = 0.35f;        /* the share of a curl that any blow on the trunk gives */
static const float curl_tension = 2.5f;  /* times the stiffness, that a curl adds */
static const float last_seconds = 0.45f; /* in which whatever is left is eased out */
/* Of a stagger: the speed at which the arms are fully out, and the share of its lurch that the trunk feels.
 */
static const float balancing_speed = 0.6f;
static const float felt_lurch = 0.22f;
static const float flailing = 0.55f, flail_seconds = 0.8f;
static const float forward_lean = 0.2f; /* radians for a metre a second of it */
static const float least_bend = 0.04f;  /* radians, of an elbow */

typedef struct system {
    float rows[AMB_FREEDOMS][AMB_FREEDOMS]; /* only the lower triangle */
    float sums[AMB_FREEDOMS];
    amble_vec3 axes[AMB_FREEDOMS];
    amble_vec3 pivots[AMB_FLINCH_PARTS];
} system;

/* The freedoms that move a point of a part, last first, and how each moves it. */
typedef struct chain {
    int32_t count;
    int32_t freedoms[AMB_FREEDOMS];
    amble_vec3 moves[AMB_FREEDOMS];
} chain;

static void follow(const system *all, int32_t part, amble_vec3 point, chain *found) {
    found->count = 0;
    for (int32_t at = part; at >= -1; at = at < 0 ? -2 : (int32_t)amb_part_parents[at]) {
        for (int32_t freedom = 3 * at + 5; freedom >= 3 * at + 3; freedom--) {
            amble_vec3 axis = all->axes[freedom];
            found->freedoms[found->count] = freedom;
            found->moves[found->count++] = at < 0 ? axis : vec3_cross(axis, vec3_sub(point, all->pivots[at]));
        }
    }
}

static void push(system *all, int32_t part, amble_vec3 point, amble_vec3 impulse) {
    chain moved;
    follow(all, part, point, &moved);
    for (int32_t i = 0; i < moved.count; i++) {
        all->sums[moved.freedoms[i]] += vec3_dot(moved.moves[i], impulse);
    }
}

static float mass_of(const amble_body_plan *plan, int32_t part) {
    float mass = plan->parts[part].mass;
    for (int32_t leg = AMB_FLINCH_PARTS; part == PART(HIPS) && leg < AMBLE_BODY_PART_COUNT; leg++) {
        mass += carried_legs * plan->parts[leg].mass;
    }
    return mass;
}

/* Fills in the matrix of masses. */
static void weigh(system *all, const amb_flincher *body) {
    static const amble_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    *all = (system){.axes = {axes[0], axes[1], axes[2]}};
    for (int32_t part = 0; part < AMB_FLINCH_PARTS; part++) {
        const amble_part *planned = &body->plan->parts[part];
        amble_quat above = part ? body->parts[amb_part_parents[part]].rotation : QUAT_IDENTITY;
        for (int32_t axis = 0; axis < 3; axis++) {
            all->axes[3 + 3 * part + axis] = quat_rotate(above, axes[axis]);
        }
        all->pivots[part] = amb_part_pivot(planned, &body->parts[part]);
        amble_vec3 inertias = amb_part_inertia(planned);
        float mass = mass_of(body->plan, part);
        float inertia = (inertias.x + inertias.y + inertias.z) / 3 * mass / planned->mass;
        chain moved;
        follow(all, part, body->parts[part].centre, &moved);
        for (int32_t i = 0; i < moved.count; i++) {
            int32_t row = moved.freedoms[i];
            for (int32_t j = i; j < moved.count; j++) {
                int32_t column = moved.freedoms[j];
                all->rows[row][column] +=
                    mass * vec3_dot(moved.moves[i], moved.moves[j]) +
                    (column < 3 ? 0 : inertia * vec3_dot(all->axes[row], all->axes[column]));
            }
        }
    }
}

/* Leaves the answer in `sums`. Taken from the limbs' ends inward, the elimination fills in no zero. */
static void solve(system *all) {
    for (int32_t row = AMB_FREEDOMS - 1; row > 0; row--) {
        const float *from = all->rows[row];
        for (int32_t other = row - 1; other >= 0; other--) {
            float share = from[other] / from[row];
            for (int32_t column = 0; share != 0 && column <= other; column++) {
                all->rows[other][column] -= share * from[column];
            }
            all->sums[other] -= share * all->sums[row];
        }
    }
    for (int32_t row = 0; row < AMB_FREEDOMS; row++) {
        for (int32_t column = 0; column < row; column++) {
            all->sums[row] -= all->rows[row][column] * all->sums[column];
        }
        all->sums[row] /= all->rows[row][row];
    }
}

static float along(amble_vec3 v, int32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* One freedom's spring, on this body and at this moment. */
typedef struct spring {
    float stiffness, damping, goal, low, high;
} spring;

static spring spring_of(const amb_flinch *flinch, const amb_flincher *body, float torque, int32_t freedom) {
    int32_t part = freedom / 3 - 1, axis = freedom % 3;
    bool right = part >= PART(RIGHT_UPPER_ARM);
    const sinew *of = part < 0 ? &pelvis : &sinews[part - (right ? AMB_LIMB_PARTS : 0)];
    float size = body->build->leg / AMB_STANDARD_LEG, pace = amb_pace_of(body->build);
    float unit = part < 0 ? size : right && axis > 0 ? -1.0f : 1.0f;
    /* A wince leaves the back to the blow. */
    bool spared = flinch->curl < 1 && part >= PART(HIPS) && part <= PART(CHEST);
    float curl =
        (spared ? 0 : flinch->curl) * amb_smoothstep(0, 0.6f * curl_seconds * pace, flinch->curl_seconds);
    float balance = amb_min(vec3_length(body->shove) / (balancing_speed * pace), 1);
    if (part >= PART(LEFT_UPPER_ARM)) {
        /* The arms flail by turns, and the one that is left behind goes higher. */
        float sideways = amb_clamp(body->shove.x / (balancing_speed * pace), -1, 1);
        balance *=
            1 + (right ? flailing : -flailing) *
                    (amb_sincos(AMB_TAU * flinch->seconds_left / (flail_seconds * pace)).sine + sideways / 2);
    }
    float low = unit * along(of->low, axis), high = unit * along(of->high, axis);
    float full = along(of->stiffness, axis) * torque / (unit * unit);
    spring made = {.stiffness = full * (1 + curl_tension * curl - (part < 0 ? 0 : flinch->slackness[part])),
                   .damping = full * of->drag * pace,
                   .goal = unit * (curl * along(of->curl, axis) + balance * along(of->balance, axis)),
                   .low = amb_min(low, high),
                   .high = amb_max(low, high)};
    if (part == PART(HIPS)) {
        made.goal += forward_lean / pace * along((amble_vec3){body->shove.z, 0, -body->shove.x / 2}, axis);
    }
    if ((part == PART(LEFT_FOREARM) || part == PART(RIGHT_FOREARM)) && axis == 1) {
        float bend = -unit * amb_quat_twist(amb_part_bend(body->parts, part), VEC3_Y);
        float spare = amb_max(bend + unit * flinch->offsets[freedom].value - least_bend, 0);
        made.high = right ? made.high : amb_min(made.high, spare);
        made.low = right ? amb_max(made.low, -spare) : made.low;
    }
    /* It hardens toward its end, so that the stop there is seldom met. */
    float value = flinch->offsets[freedom].value;
    float near = value * flinch->offsets[freedom].velocity > 0
                     ? amb_min(fabsf(value) / amb_max(fabsf(value > 0 ? made.high : made.low), 1e-3f), 1)
                     : 0;
    made.damping *= 1 + 12 * near * near * near;
    return made;
}

/* A backward step of Euler's, which is stable at any length. With no length it only takes up `sums`. */
static void advance(amb_flinch *flinch, const amb_flincher *body, system *all, float seconds) {
    float torque = amb_torque_scale(body->plan, body->build);
    spring springs[AMB_FREEDOMS];
    for (int32_t i = 0; i < AMB_FREEDOMS; i++) {
        amb_spring offset = flinch->offsets[i];
        springs[i] = spring_of(flinch, body, torque, i);
        float resistance = seconds * (springs[i].damping + seconds * springs[i].stiffness);
        all->rows[i][i] += resistance + (springs[i].low == springs[i].high ? 1e3f * torque : 0);
        all->sums[i] +=
            seconds * springs[i].stiffness * (springs[i].goal - offset.value) - resistance * offset.velocity;
    }
    solve(all);
    for (int32_t i = 0; i < AMB_FREEDOMS; i++) {
        amb_spring *offset = &flinch->offsets[i];
        offset->velocity += all->sums[i];
        if (seconds > 0) {
            float value =
                amb_clamp(offset->value + offset->velocity * seconds, springs[i].low, springs[i].high);
            *offset = (amb_spring){value, (value - offset->value) / seconds};
        }
    }
}

static int32_t joints_between(int32_t a, int32_t b) {
    int32_t count = 0;
    for (; a != b; count++) {
        int32_t *deeper = a > b ? &a : &b;
        *deeper = (int32_t)amb_part_parents[*deeper];
    }
    return count;
}

void amb_flinch_strike(amb_flinch *flinch, const amb_flincher *body, int32_t part, amble_vec3 at,
                       amble_vec3 impulse, bool curls, float seconds) {
    system all;
    weigh(&all, body);
    bool winces = part <= PART(CHEST) && vec3_length(impulse) > 0;
    if (part >= AMB_FLINCH_PARTS) {
        /* A leg passes on the share that its foot does not, and gives at the knee. */
        float share = amb_clamp(at.y / amb_max(all.pivots[PART(HIPS)].y, 1e-3f), 0.25f, 1);
        impulse = vec3_add_scaled(vec3_scale(impulse, share), VEC3_Y, -vec3_length(impulse));
        at = vec3_lerp(all.pivots[PART(HIPS)], at, 0.3f);
        part = PART(HIPS);
    }
    for (int32_t near = 0; near < AMB_FLINCH_PARTS; near++) {
        float slackness = most_slackness / (float)(1U << (uint32_t)joints_between(near, part));
        flinch->slackness[near] = amb_max(flinch->slackness[near], slackness);
    }
    for (int32_t taker = part; taker >= 0; taker = (int32_t)amb_part_parents[taker]) {
        amble_vec3 taken = vec3_limit(impulse, fastest_struck * body->plan->parts[taker].mass);
        push(
            &all, taker, taker == part ? at : body->parts[taker].centre,
            vec3_scale(
                taken,
                amb_lerp(start, 1,
                         amb_min(vec3_length(taken) / (fastest_struck * body->plan->parts[taker].mass), 1))));
        impulse = vec3_sub(impulse, taken);
    }
    float pace = amb_pace_of(body->build);
    if (curls || (winces && flinch->curl_seconds == 0)) {
        flinch->curl = curls ? 1 : wince;
        flinch->curl_seconds = curl_seconds * pace;
    }
    flinch->seconds_left = amb_max(flinch->seconds_left, seconds);
    advance(flinch, body, &all, 0);
}

void amb_flinch_step(amb_flinch *flinch, const amb_flincher *body, float seconds) {
    if (flinch->seconds_left > last_seconds) {
        system all;
        weigh(&all, body);
        for (int32_t part = 0; vec3_dot(body->jostled, body->jostled) > 0 && part < AMB_FLINCH_PARTS;
             part++) {
            push(&all, part, body->parts[part].centre,
                 vec3_scale(body->jostled, -felt_lurch * mass_of(body->plan, part)));
        }
        advance(flinch, body, &all, seconds);
    } else {
        for (size_t i = 0; i < AMB_FREEDOMS; i++) {
            amb_spring_advance(&flinch->offsets[i], 0, flinch->seconds_left, seconds);
        }
    }
    for (size_t part = 0; part < AMB_FLINCH_PARTS; part++) {
        flinch->slackness[part] = amb_approach(flinch->slackness[part], 0, amb_closing(slack_lag, seconds));
    }
    flinch->curl_seconds = amb_max(flinch->curl_seconds - seconds, 0);
    flinch->seconds_left -= seconds;
    if (flinch->seconds_left <= 0) {
        *flinch = (amb_flinch){0};
    }
}

static amble_vec3 offset_of(const amb_flinch *flinch, int32_t part, float back) {
    const amb_spring *offsets = &flinch->offsets[3 + 3 * part];
    return (amble_vec3){amb_spring_before(offsets[0], back), amb_spring_before(offsets[1], back),
                        amb_spring_before(offsets[2], back)};
}

amb_frame amb_flinch_sway(const amb_flinch *flinch, float back) {
    return (amb_frame){offset_of(flinch, -1, back),
                       amb_quat_from_vector(offset_of(flinch, PART(HIPS), back))};
}

void amb_flinch_turns(const amb_flinch *flinch, float back, amble_quat turns[AMB_BODY_ROLES]) {
    for (size_t role = 0; role < AMB_BODY_ROLES; role++) {
        turns[role] = QUAT_IDENTITY;
    }
    for (int32_t part = PART(BELLY); part < AMB_FLINCH_PARTS; part++) {
        turns[amb_part_roles[part]] = amb_quat_from_vector(offset_of(flinch, part, back));
    }
}
