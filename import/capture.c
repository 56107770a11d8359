#include "capture.h"

#include "base/maths.h"

#include <string.h>

bool amb_capture_expected(amb_capture *capture, const char *wanted, amb_word found) {
    int32_t line = capture->scanner.line;
    if (found.length > 0) {
        return amb_reader_fail(capture->reader, AMBLE_ERROR_FORMAT,
                               "line %d: expected %s, but found \"%.*s\".", line, wanted,
                               amb_word_shown(found), found.start);
    }
    return amb_reader_fail(capture->reader, AMBLE_ERROR_FORMAT, "line %d: expected %s, but the %s.", line,
                           wanted, amb_scan_ended(capture->scanner) ? "file is cut short" : "line ends");
}

bool amb_capture_number(amb_capture *capture, double *number) {
    amb_word word = amb_scan(&capture->scanner);
    return amb_word_number(word, number) || amb_capture_expected(capture, "a number", word);
}

bool amb_capture_vector(amb_capture *capture, amble_vec3 *vector) {
    double parts[3];
    for (size_t i = 0; i < 3; i++) {
        if (!amb_capture_number(capture, &parts[i])) {
            return false;
        }
    }
    *vector = (amble_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return true;
}

amb_capture_joint *amb_capture_add_joint(amb_capture *capture, amb_word name, int32_t parent) {
    amb_reader *reader = capture->reader;
    const char *kept = amb_reader_keep_name(reader, name.start, name.length);
    amb_capture_joint *joints =
        amb_reader_grow(reader, &reader->scratch, capture->joints, &capture->joint_capacity,
                        capture->joint_count + 1, sizeof *joints);
    if (!joints) {
        return NULL;
    }
    capture->joints = joints;
    joints[capture->joint_count] = (amb_capture_joint){.name = kept, .parent = parent, .axes = QUAT_IDENTITY};
    return &joints[capture->joint_count++];
}

amb_capture_joint *amb_capture_add_end(amb_capture *capture, int32_t parent) {
    char name[AMBLE_MESSAGE_SIZE];
    (void)snprintf(name, sizeof name, "%s_end", capture->joints[parent].name);
    return amb_capture_add_joint(capture, amb_word_of(name), parent);
}

bool amb_capture_add_column(amb_capture *capture, amb_capture_joint *joint, amb_column column) {
    if (joint->column_count == 0) {
        joint->first_column = capture->row_length;
    }
    if (joint->column_count == AMB_MOST_COLUMNS ||
        joint->first_column + joint->column_count != capture->row_length) {
        return amb_reader_fail(capture->reader, AMBLE_ERROR_FORMAT, "line %d: \"%s\" has too many channels.",
                               capture->scanner.line, joint->name);
    }
    joint->columns[joint->column_count++] = column;
    capture->row_length++;
    return true;
}

float *amb_capture_add_row(amb_capture *capture) {
    size_t row_size = capture->row_length * sizeof(float);
    float *rows = amb_reader_grow(capture->reader, &capture->reader->scratch, capture->rows,
                                  &capture->row_capacity, capture->row_count + 1, row_size);
    if (!rows) {
        return NULL;
    }
    capture->rows = rows;
    float *row = rows + capture->row_length * capture->row_count++;
    return row == rows ? row : memcpy(row, row - capture->row_length, row_size);
}

amble_quat amb_capture_rotation(const amb_capture *capture, const amb_capture_joint *joint,
                                const float *values) {
    const amble_vec3 axes[3] = {VEC3_X, VEC3_Y, VEC3_Z};
    amble_quat rotation = QUAT_IDENTITY;
    for (size_t i = 0; i < joint->column_count; i++) {
        if (joint->columns[i].channel == AMBLE_CHANNEL_ROTATION) {
            /* fmodf is exact, so an angle that has wound up over a long take loses nothing. */
            float radians = capture->radians ? fmodf(values[i], AMB_TAU) : fmodf(values[i], 360) * AMB_DEGREE;
            amble_quat turn = quat_about(axes[joint->columns[i].axis], radians);
            rotation = capture->fixed_axes ? quat_mul(turn, rotation) : quat_mul(rotation, turn);
        }
    }
    return quat_normalize(quat_mul(quat_mul(joint->axes, rotation), quat_inverse(joint->axes)));
}

static bool has_channel(const amb_capture_joint *joint, int32_t channel) {
    bool found = false;
    for (size_t i = 0; i < joint->column_count; i++) {
        found = found || joint->columns[i].channel == channel;
    }
    return found;
}

/* A translation or a scale: `unlisted` gives the parts that have no column. */
static amble_vec3 read_vector(const amb_capture_joint *joint, const float *values, int32_t channel,
                              amble_vec3 unlisted) {
    float parts[3] = {unlisted.x, unlisted.y, unlisted.z};
    for (size_t i = 0; i < joint->column_count; i++) {
        if (joint->columns[i].channel == channel) {
            parts[joint->columns[i].axis] = values[i];
        }
    }
    return (amble_vec3){parts[0], parts[1], parts[2]};
}

static amble_vec3 read_translation(const amb_capture_joint *joint, const float *values) {
    if (!joint->slides) {
        return read_vector(joint, values, AMBLE_CHANNEL_TRANSLATION, joint->offset);
    }
    amble_vec3 slide = read_vector(joint, values, AMBLE_CHANNEL_TRANSLATION, VEC3_ZERO);
    return vec3_add(joint->offset, quat_rotate(joint->axes, slide));
}

static void fill_keys(const amb_capture *capture, const amb_capture_joint *joint, int32_t channel,
                      float *keys) {
    for (size_t row = 0; row < capture->row_count; row++) {
        const float *values = capture->rows + row * capture->row_length + joint->first_column;
        if (channel == AMBLE_CHANNEL_ROTATION) {
            amble_quat rotation = amb_capture_rotation(capture, joint, values);
            memcpy(keys + row * 4, &rotation, sizeof rotation);
        } else {
            amble_vec3 vector = channel == AMBLE_CHANNEL_SCALE
                                    ? read_vector(joint, values, channel, TRANSFORM_IDENTITY.scale)
                                    : read_translation(joint, values);
            memcpy(keys + row * 3, &vector, sizeof vector);
        }
    }
}

static bool make_clip(const amb_capture *capture, double frames_per_second) {
    amb_reader *reader = capture->reader;
    float *times = amb_reader_borrow(reader, capture->row_count, sizeof *times);
    float *keys = amb_reader_borrow(reader, capture->row_count, sizeof(amble_quat));
    if (!keys || !amb_reader_add_clip(reader, NULL, capture->joint_count * 3)) {
        return false;
    }
    for (size_t row = 0; row < capture->row_count; row++) {
        times[row] = (float)((double)row / frames_per_second);
    }
    for (size_t joint = 0; joint < capture->joint_count; joint++) {
        for (int32_t channel = 0; channel <= AMBLE_CHANNEL_SCALE; channel++) {
            if (has_channel(&capture->joints[joint], channel)) {
                fill_keys(capture, &capture->joints[joint], channel, keys);
                amb_reader_add_track(reader,
                                     (amble_track){(int32_t)joint, channel, AMBLE_INTERPOLATION_SMOOTH,
                                                   (int32_t)capture->row_count, times, keys});
            }
        }
    }
    return amb_reader_ok(reader);
}

bool amb_capture_finish(amb_capture *capture, double frames_per_second) {
    amb_reader *reader = capture->reader;
    amb_joints joints;
    if (!amb_reader_make_joints(reader, capture->joint_count, &joints)) {
        return false;
    }
    for (size_t i = 0; i < capture->joint_count; i++) {
        const amb_capture_joint *joint = &capture->joints[i];
        joints.names[i] = joint->name;
        joints.parents[i] = joint->parent;
        /* Some exporters leave the offsets at zero, and give the bones' lengths only as positions. */
        bool unstated = joint->parent >= 0 && vec3_length(joint->offset) == 0 && capture->row_count > 0;
        joints.rest[i].translation =
            unstated ? read_translation(joint, capture->rows + joint->first_column) : joint->offset;
    }
    if (reader->desc.frames_per_second > 0) {
        frames_per_second = (double)reader->desc.frames_per_second;
    }
    return amb_reader_check_joints(reader) &&
           (capture->row_count == 0 || make_clip(capture, frames_per_second));
}
