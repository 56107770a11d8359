#include "set/features.h"

/* Where each of the pose's features is. Feet have a place and a velocity each. */
enum { FEET = 0, FOOT_SIZE = 6, PELVIS = 12, TURNING = 15, FOOT_YAWS = 16, ELBOWS = 18 };

/* What a unit of each feature costs, before squaring. The pose's weights keep hand-overs smooth and the
 * path's keep the character obedient. */
static const float foot_place_weight = 3.2f;
static const float foot_velocity_weight = 0.94f;
static const float pelvis_velocity_weight = 2.7f;
static const float turning_weight = 0.47f;
static const float foot_yaw_weight = 0.54f;
static const float elbow_weight = 0.76f;
static const float path_velocity_weight = 1.6f;
static const float path_facing_weight = 1.4f;

/* Metres a second. Above this a velocity counts by its root, so that standing and creeping differ as
 * much as jogging and running do. */
static const float gentle_speed = 1.0f;

/* A take is not entered this near its end, in seconds; and its last second grows dearer, up to this cost,
 * since its path there is a guess and it must soon be left again. */
static const float last_entry = 0.3f;
static const float ending_cost = 1.0f;

static amble_vec3 compress(amble_vec3 velocity, float weight) {
    return vec3_scale(velocity, weight / sqrtf(gentle_speed + vec3_length(velocity)));
}

static amble_vec3 expand(amble_vec3 feature, float weight) {
    amble_vec3 compressed = vec3_scale(feature, 1 / weight);
    float length = vec3_length(compressed);
    return vec3_scale(compressed, (length + sqrtf(length * length + 4 * gentle_speed)) / 2);
}

static void put(float *values, amble_vec3 v) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

/* Over the ground, of a point that moves in the root's space. */
static amble_vec3 velocity_of(amble_vec3 before, amble_vec3 after, amble_vec3 travel, float seconds) {
    amble_vec3 at = vec3_lerp(before, after, 0.5f);
    amble_vec3 carried = {travel.x + travel.y * at.z, 0, travel.z - travel.y * at.x};
    return vec3_add_scaled(carried, vec3_sub(after, before), 1 / seconds);
}

void amb_features_set_pose(amb_features *features, const amb_build *build, const amb_footwork *before,
                           const amb_footwork *after, float seconds_apart) {
    float pace = amb_pace_of(build);
    amble_vec3 travel = vec3_lerp(before->travel, after->travel, 0.5f);
    for (size_t side = 0; side < AMB_SIDES; side++) {
        amble_vec3 from = before->feet[side].ankle;
        amble_vec3 to = after->feet[side].ankle;
        amble_vec3 at = vec3_lerp(from, to, 0.5f);
        at.y += build->sole.heel.y;
        features->values[FOOT_YAWS + side] =
            foot_yaw_weight * amb_lerp(before->feet[side].yaw, after->feet[side].yaw, 0.5f);
        put(&features->values[FEET + FOOT_SIZE * side], vec3_scale(at, foot_place_weight / (pace * pace)));
        put(&features->values[FEET + FOOT_SIZE * side + 3],
            compress(vec3_scale(velocity_of(from, to, travel, seconds_apart), 1 / pace),
                     foot_velocity_weight));
    }
    amble_vec3 pelvis = velocity_of(before->pelvis, after->pelvis, travel, seconds_apart);
    features->values[TURNING] = turning_weight * travel.y * pace;
    put(&features->values[PELVIS], compress(vec3_scale(pelvis, 1 / pace), pelvis_velocity_weight));
}

void amb_features_add_drift(amb_features *features, amble_vec3 drift) {
    float *values = &features->values[PELVIS];
    amble_vec3 velocity = expand((amble_vec3){values[0], values[1], values[2]}, pelvis_velocity_weight);
    put(values, compress(vec3_add(velocity, drift), pelvis_velocity_weight));
}

void amb_features_set_path(amb_features *features, const amb_path *path) {
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        float *values = &features->values[AMB_POSE_FEATURES + 4 * leg];
        amble_vec3 velocity = compress(path->velocities[leg], path_velocity_weight);
        values[0] = velocity.x;
        values[1] = velocity.z;
        values[2] = path->facings[leg].sine * path_facing_weight;
        values[3] = path->facings[leg].cosine * path_facing_weight;
    }
}

amb_path amb_features_get_path(const amb_features *features) {
    amb_path path;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        const float *values = &features->values[AMB_POSE_FEATURES + 4 * leg];
        path.velocities[leg] = expand((amble_vec3){values[0], 0, values[1]}, path_velocity_weight);
        path.facings[leg] = (amb_angle){values[2] / path_facing_weight, values[3] / path_facing_weight};
    }
    return path;
}

static amb_features mirror(const amb_features *row) {
    amb_features image = *row;
    for (size_t i = 0; i < TURNING; i++) {
        float value = row->values[i < PELVIS ? (i + FOOT_SIZE) % PELVIS : i];
        image.values[i] = i % 3 == 0 ? -value : value;
    }
    image.values[TURNING] = -row->values[TURNING];
    image.values[FOOT_YAWS + AMB_LEFT] = -row->values[FOOT_YAWS + AMB_RIGHT];
    image.values[FOOT_YAWS + AMB_RIGHT] = -row->values[FOOT_YAWS + AMB_LEFT];
    for (size_t i = AMB_POSE_FEATURES; i < AMB_RELUCTANCE_FEATURE; i += 2) {
        image.values[i] = -row->values[i];
    }
    return image;
}

typedef struct root {
    amble_point at;
    amb_angle facing;
} root;

/* Where the root is at each frame. Past a take's end it goes straight on. */
static void trace_root(const amb_clip *clip, root *roots, int32_t count) {
    float seconds = 1 / clip->frames_per_second;
    amble_point at = {0, 0, 0};
    float yaw = 0;
    for (int32_t frame = 0; frame < count; frame++) {
        roots[frame] = (root){at, amb_sincos(yaw)};
        amble_vec3 travel = amb_sample_footwork((amb_moment){clip, (float)frame + 0.5f, false}).travel;
        float turn = amb_clip_loops(clip) || frame < clip->frame_count ? travel.y * seconds : 0;
        at = point_add(at, vec3_yaw(vec3_scale(vec3_flat(travel), seconds), amb_sincos(yaw + turn / 2)));
        yaw = amb_wrap(yaw + turn);
    }
}

static amb_path path_from(const root *roots, size_t leg_frames, float per_second) {
    amb_path path;
    for (size_t leg = 0; leg < AMB_PATH_LEGS; leg++) {
        const root *end = &roots[(leg + 1) * leg_frames];
        amble_vec3 ahead = vec3_unyaw((amble_vec3){end->facing.sine, 0, end->facing.cosine}, roots->facing);
        path.velocities[leg] =
            vec3_scale(vec3_unyaw(point_sub(end->at, roots[leg * leg_frames].at), roots->facing), per_second);
        path.facings[leg] = (amb_angle){ahead.x, ahead.z};
    }
    return path;
}

/* How bent they are tells a jog's carriage from a walk's, where the feet of the two are alike. */
static float elbow_bend(const amb_clip *clip, int32_t frame) {
    const int16_t *rotations = &clip->body[(size_t)(frame + AMB_PADDING_BEFORE) * 4 * AMB_BODY_ROLES];
    return (float)(rotations[4 * AMBLE_ROLE_RIGHT_LOWER_ARM + 1] -
                   rotations[4 * AMBLE_ROLE_LEFT_LOWER_ARM + 1]) *
           AMB_ROTATION_UNIT;
}

static bool make_clip_rows(amble_set *set, const amb_clip *clip) {
    float pace = amb_pace_of(&set->build);
    int32_t leg_frames = amb_max_int(amb_round(AMB_PATH_LEG_SECONDS * pace * clip->frames_per_second), 1);
    int32_t root_count = clip->frame_count + AMB_PATH_LEGS * leg_frames;
    root *roots = amb_allocate(&set->arena, (size_t)root_count, sizeof *roots);
    if (!roots) {
        return false;
    }
    trace_root(clip, roots, root_count);
    /* A pack's clips are searched only where there are no takes, and never its steps on the spot. */
    /* A stop is filed with the stand, or its first steps would be matched for slowing down. */
    uint8_t part = clip->kind == AMBLE_KIND_STOP && clip->part < AMBLE_GAIT_COUNT ? (uint8_t)AMBLE_GAIT_STAND
                                                                                  : clip->part;
    bool searched =
        clip->kind == AMBLE_KIND_TAKE || !((set->take_parts >> clip->part & 1U) || amb_clip_treads(clip));
    amb_footwork before = amb_sample_footwork((amb_moment){clip, -0.5f, false});
    for (int32_t frame = 0; frame < clip->frame_count; frame++) {
        int32_t row = clip->first_row + frame;
        amb_footwork after = amb_sample_footwork((amb_moment){clip, (float)frame + 0.5f, false});
        amb_path path = path_from(&roots[frame], (size_t)leg_frames,
                                  clip->frames_per_second / ((float)leg_frames * pace));
        float left =
            amb_clip_loops(clip) ? 1 : (float)(clip->frame_count - 1 - frame) / clip->frames_per_second;
        amb_features_set_pose(&set->rows[row], &set->build, &before, &after, 1 / clip->frames_per_second);
        set->rows[row].values[ELBOWS] = elbow_weight * elbow_bend(clip, frame);
        amb_features_set_path(&set->rows[row], &path);
        set->rows[row].values[AMB_RELUCTANCE_FEATURE] =
            sqrtf(clip->reluctance + ending_cost * amb_max(1 - left, 0));
        set->row_parts[row] = left < amb_min(last_entry, (float)frame / clip->frames_per_second) ||
                                      (frame == 0 && !amb_clip_loops(clip) && left > last_entry) || !searched
                                  ? (uint8_t)AMB_PART_NEVER
                                  : part;
        if (amb_clip_images(clip) == 2) {
            set->rows[row + clip->frame_count] = mirror(&set->rows[row]);
            set->row_parts[row + clip->frame_count] = set->row_parts[row];
        }
        before = after;
    }
    amb_free(&set->arena, roots);
    return true;
}

bool amb_set_make_rows(amble_set *set) {
    for (int32_t i = 0; i < set->clip_count; i++) {
        set->clips[i].first_row = set->row_count;
        set->row_count += set->clips[i].frame_count * amb_clip_images(&set->clips[i]);
    }
    set->rows = amb_allocate(&set->arena, (size_t)set->row_count, sizeof *set->rows);
    set->row_parts = amb_allocate(&set->arena, (size_t)set->row_count, sizeof *set->row_parts);
    bool made = set->rows && set->row_parts;
    for (int32_t i = 0; made && i < set->clip_count; i++) {
        made = make_clip_rows(set, &set->clips[i]);
    }
    set->index = made ? amb_index_create(&set->arena, set->rows, set->row_parts, set->row_count) : NULL;
    return set->index != NULL;
}
