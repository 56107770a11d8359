/* An ASF lists bones, each with a direction and a length. Here a bone is the joint at its start, which
 * is the point that it turns about, and a bone with no children gets a leaf at its end.
 *
 * Until the hierarchy is read, a joint's offset holds its own bone, from start to end. */
#include "asf.h"

#include "base/maths.h"

#define METRES_PER_INCH 0.0254

/* Bones are found by name with a plain search, so their count bounds the time that a file can take. */
enum { MOST_BONES = 1024 };

int32_t amb_asf_find(const amb_capture *capture, amb_word name, size_t from) {
    for (size_t i = 0; i < capture->joint_count; i++) {
        size_t joint = (from + i) % capture->joint_count;
        if (amb_word_is(name, capture->joints[joint].name)) {
            return (int32_t)joint;
        }
    }
    return -1;
}

/* The first word of the section's next line. False where the next section, or the file's end, comes. */
static bool next_key(amb_capture *asf, amb_word *key) {
    (void)amb_scan_phrase(&asf->scanner);
    amb_scanner ahead = asf->scanner;
    *key = amb_scan(&ahead);
    if (key->length == 0 || *key->start == ':' || !amb_reader_ok(asf->reader)) {
        return false;
    }
    asf->scanner = ahead;
    return true;
}

static void read_units(amb_capture *asf) {
    for (amb_word key; next_key(asf, &key);) {
        double per_inch = 0;
        if (amb_word_is(key, "angle")) {
            amb_word unit = amb_scan_in_line(&asf->scanner);
            asf->radians = amb_word_is(unit, "rad") || amb_word_is(unit, "radians");
        } else if (amb_word_is(key, "length") && amb_capture_number(asf, &per_inch) && per_inch > 0) {
            asf->reader->result->metres_per_unit = (float)(METRES_PER_INCH / per_inch);
        }
    }
}

static void read_freedoms(amb_capture *asf, amb_capture_joint *joint) {
    static const char *const labels[] = {"tx", "ty", "tz", "rx", "ry", "rz", "l"};
    enum { STRETCH = 6, LABEL_COUNT = 7 };
    while (amb_reader_ok(asf->reader) && !amb_scan_line_ended(asf->scanner)) {
        amb_word word = amb_scan_in_line(&asf->scanner);
        int32_t label = 0;
        while (label < LABEL_COUNT && !amb_word_is(word, labels[label])) {
            label++;
        }
        if (label == LABEL_COUNT) {
            amb_capture_expected(asf, "tx, ty, tz, rx, ry, rz or l", word);
        } else if (label == STRETCH) {
            amb_reader_warn(asf->reader, "Bones that change their length (\"dof l\") are read as rigid.");
            amb_capture_add_column(asf, joint, (amb_column){-1, 0});
        } else {
            amb_capture_add_column(asf, joint, (amb_column){label / 3, label % 3});
        }
    }
}

/* Angles about x, y and z, applied in an order such as "XYZ". */
static amble_quat axes_from(amb_capture *asf, amble_vec3 angles, amb_word order) {
    const float by_axis[3] = {angles.x, angles.y, angles.z};
    float values[3];
    amb_capture_joint turns = {.axes = QUAT_IDENTITY, .column_count = 3};
    for (size_t i = 0; i < 3; i++) {
        int letter = order.length == 3 ? order.start[i] : 0;
        int32_t axis = letter - (letter >= 'a' ? 'x' : 'X');
        if (axis < 0 || axis > 2) {
            amb_capture_expected(asf, "an order of axes such as XYZ", order);
            return QUAT_IDENTITY;
        }
        turns.columns[i] = (amb_column){AMBLE_CHANNEL_ROTATION, axis};
        values[i] = by_axis[axis];
    }
    return amb_capture_rotation(asf, &turns, values);
}

static void read_root(amb_capture *asf) {
    amb_capture_joint *root = &asf->joints[0];
    amble_vec3 angles = VEC3_ZERO;
    amb_word order = amb_word_of("XYZ");
    for (amb_word key; next_key(asf, &key);) {
        if (amb_word_is(key, "order")) {
            read_freedoms(asf, root);
        } else if (amb_word_is(key, "axis")) {
            order = amb_scan_in_line(&asf->scanner);
        } else if (amb_word_is(key, "position")) {
            amb_capture_vector(asf, &root->offset);
        } else if (amb_word_is(key, "orientation")) {
            amb_capture_vector(asf, &angles);
        }
    }
    root->axes = axes_from(asf, angles, order);
}

static void read_bone(amb_capture *asf, amb_capture_joint *bone) {
    amble_vec3 direction = VEC3_ZERO;
    amble_vec3 angles = VEC3_ZERO;
    double length = 0;
    amb_word key;
    while (next_key(asf, &key) && !amb_word_is(key, "end")) {
        if (amb_word_is(key, "name")) {
            amb_word name = amb_scan_in_line(&asf->scanner);
            const char *kept = amb_reader_keep_name(asf->reader, name.start, name.length);
            bone->name = kept ? kept : "";
        } else if (amb_word_is(key, "direction")) {
            amb_capture_vector(asf, &direction);
        } else if (amb_word_is(key, "length")) {
            amb_capture_number(asf, &length);
        } else if (amb_word_is(key, "axis") && amb_capture_vector(asf, &angles)) {
            bone->axes = axes_from(asf, angles, amb_scan_in_line(&asf->scanner));
        } else if (amb_word_is(key, "dof")) {
            read_freedoms(asf, bone);
        }
    }
    if (!amb_word_is(key, "end")) {
        amb_capture_expected(asf, "the bone's \"end\"", key);
    }
    bone->offset = vec3_scale(vec3_direction(direction, VEC3_ZERO), (float)length);
    bone->slides = true;
}

static void read_bones(amb_capture *asf) {
    for (amb_word key; next_key(asf, &key);) {
        if (!amb_word_is(key, "begin")) {
            amb_capture_expected(asf, "a bone's \"begin\"", key);
        } else if (asf->joint_count > MOST_BONES) {
            amb_reader_fail(asf->reader, AMBLE_ERROR_LIMIT, "line %d: there are more than %d bones.",
                            asf->scanner.line, MOST_BONES);
        } else if (amb_capture_add_joint(asf, amb_word_of(""), -1)) {
            read_bone(asf, &asf->joints[asf->joint_count - 1]);
        }
    }
}

static void read_children(amb_capture *asf, amb_word parent_name) {
    int32_t parent = amb_asf_find(asf, parent_name, 0);
    if (parent < 0) {
        amb_capture_expected(asf, "the name of a bone", parent_name);
    }
    while (amb_reader_ok(asf->reader) && !amb_scan_line_ended(asf->scanner)) {
        amb_word name = amb_scan_in_line(&asf->scanner);
        int32_t child = amb_asf_find(asf, name, 0);
        int32_t top = parent;
        while (asf->joints[top].parent >= 0) {
            top = asf->joints[top].parent;
        }
        if (child == top) {
            amb_capture_expected(asf, "a bone that would not be its own ancestor", name);
        } else if (child > 0 && asf->joints[child].parent < 0) {
            asf->joints[child].parent = parent;
        } else {
            amb_capture_expected(asf, "a bone that has no parent yet", name);
        }
    }
}

static void read_hierarchy(amb_capture *asf) {
    for (amb_word key; next_key(asf, &key);) {
        if (!amb_word_is(key, "begin") && !amb_word_is(key, "end")) {
            read_children(asf, key);
        }
    }
}

/* Moves each bone's vector from its own joint to those of its children, or to a new leaf. */
static bool place_joints(amb_capture *asf) {
    size_t count = asf->joint_count;
    amble_vec3 *bones = amb_reader_borrow(asf->reader, count, sizeof *bones);
    bool *has_children = amb_reader_borrow(asf->reader, count, sizeof *has_children);
    if (!has_children) {
        return false;
    }
    for (size_t i = 1; i < count; i++) {
        if (asf->joints[i].parent < 0) {
            return amb_reader_fail(asf->reader, AMBLE_ERROR_FORMAT,
                                   "line %d: the file ends without placing \"%s\" in its :hierarchy.",
                                   asf->scanner.line, asf->joints[i].name);
        }
        bones[i] = asf->joints[i].offset;
        has_children[asf->joints[i].parent] = true;
    }
    for (size_t i = 1; i < count; i++) {
        asf->joints[i].offset = bones[asf->joints[i].parent];
        amb_capture_joint *end = has_children[i] ? NULL : amb_capture_add_end(asf, (int32_t)i);
        if (end) {
            end->offset = bones[i];
        }
    }
    return amb_reader_ok(asf->reader);
}

bool amb_asf_parse(amb_capture *capture, const char *text) {
    capture->scanner = (amb_scanner){text, 1, ""};
    capture->fixed_axes = true;
    capture->reader->result->file.format = "ASF/AMC";
    amb_capture_add_joint(capture, amb_word_of("root"), -1);
    while (amb_reader_ok(capture->reader) && !amb_scan_ended(capture->scanner)) {
        amb_word section = amb_scan(&capture->scanner);
        if (amb_word_is(section, ":units")) {
            read_units(capture);
        } else if (amb_word_is(section, ":root")) {
            read_root(capture);
        } else if (amb_word_is(section, ":bonedata")) {
            read_bones(capture);
        } else if (amb_word_is(section, ":hierarchy")) {
            read_hierarchy(capture);
        } else {
            (void)amb_scan_phrase(&capture->scanner);
        }
    }
    if (capture->joint_count < 2) {
        return amb_capture_expected(capture, "the :bonedata of an ASF skeleton", amb_word_of(""));
    }
    return place_joints(capture);
}

bool amb_read_asf(amb_reader *reader, const char *text) {
    amb_capture asf = {.reader = reader};
    return amb_asf_parse(&asf, text) && amb_capture_finish(&asf, 1);
}
