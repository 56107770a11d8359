#include "report.h"

#include "console.h"
#include "rig/figure.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

const char *const detail_names[] = {"full", "fewer_searches", "fewer_joints", "no_feet", "step_only", NULL};
const char *const driver_names[] = {"from_sets", "takes", "clips", NULL};

const char *joint_name(const amble_skeleton *skeleton, int32_t joint) {
    return skeleton->names && skeleton->names[joint] ? skeleton->names[joint] : "";
}

const char *axis_name(int32_t axis) {
    static const char *const names[] = {"?", "+x", "+y", "+z", "-x", "-y", "-z"};
    return names[axis];
}

const char *reference_name(int32_t reference) {
    static const char *const names[] = {"rest", "clips", "given"};
    return names[reference];
}

/* Phrases with commas between, wrapped under a heading. */
typedef struct paragraph {
    const char *heading;
    char line[3 * LINE_WIDTH];
} paragraph;

static void paragraph_end(paragraph *text, const char *mark) {
    if (*text->line) {
        console_line(stdout, "  %-11s%s%s", text->heading, text->line, mark);
        *text = (paragraph){.heading = ""};
    }
}

static void paragraph_add(paragraph *text, const char *phrase) {
    if (strlen(text->line) + strlen(phrase) > LINE_WIDTH) {
        paragraph_end(text, ",");
    }
    size_t used = strlen(text->line);
    (void)snprintf(text->line + used, sizeof text->line - used, "%s%s", used ? ", " : "", phrase);
}

static void report_roles(const amble_rig_info *info, bool every_role) {
    paragraph found = {.heading = "roles"}, absent = {.heading = "without"};
    char phrase[LINE_WIDTH];
    int fingers = 0;
    for (int32_t role = 0; role < AMBLE_ROLE_COUNT; role++) {
        int32_t joint = info->roles[role];
        const char *name = amble_role_name(role);
        if (joint >= 0 && !every_role && role >= AMB_BODY_ROLES && role < AMB_FIGURE_ROLES) {
            fingers++;
        } else if (joint >= 0 && *joint_name(&info->skeleton, joint)) {
            (void)snprintf(phrase, sizeof phrase, "%s=%s", name, joint_name(&info->skeleton, joint));
            paragraph_add(&found, phrase);
        } else if (joint >= 0) {
            (void)snprintf(phrase, sizeof phrase, "%s=joint %d", name, (int)joint);
            paragraph_add(&found, phrase);
        }
    }
    if (fingers) {
        (void)snprintf(phrase, sizeof phrase, "%d finger joints", fingers);
        paragraph_add(&found, phrase);
    }
    paragraph_end(&found, "");
    for (int32_t role = 0; role < AMB_BODY_ROLES; role++) {
        if (info->roles[role] < 0) {
            paragraph_add(&absent, amble_role_name(role));
        }
    }
    paragraph_end(&absent, "");
}

static void report_creature(const amble_rig_info *info) {
    paragraph feet = {.heading = "feet"};
    console_line(stdout, "  creature   no humanoid, so it plays only its own clips; its hub is %s",
                 joint_name(&info->skeleton, info->hub));
    for (int32_t i = 0; i < info->foot_count; i++) {
        char phrase[LINE_WIDTH];
        (void)snprintf(phrase, sizeof phrase, "%s", joint_name(&info->skeleton, info->feet[i]));
        paragraph_add(&feet, phrase);
    }
    paragraph_end(&feet, "");
}

void report_rig(const amble_rig *rig, bool every_role) {
    static const char *const references[] = {"the rest pose", "built from the clips", "as given"};
    amble_rig_info info;
    amble_rig_get_info(rig, &info, sizeof info);
    console_line(stdout, "  body       %d joints, %.2f m tall, legs of %.2f m",
                 (int)info.skeleton.joint_count, (double)info.height, (double)info.leg_length);
    console_line(stdout, "  space      unit %.4g m, up %s, forward %s", (double)info.metres_per_unit,
                 axis_name(info.up), axis_name(info.forward));
    console_line(stdout, "  reference  %s", references[info.reference]);
    if (info.not_humanoid) {
        report_creature(&info);
    } else {
        report_roles(&info, every_role);
    }
    for (int32_t i = 0; i < info.warning_count; i++) {
        console_line(stdout, "  warning    %s", info.warnings[i]);
    }
}

pack_size pack_size_of(const amble_set *set) {
    pack_size size = {0};
    amble_clip_info clip;
    for (int32_t i = 0; amble_set_get_clip(set, i, &clip, sizeof clip) == AMBLE_OK; i++) {
        bool authored = clip.kind != AMBLE_KIND_TAKE && !clip.generated && !clip.stands_in;
        size.authored += authored;
        size.seconds += authored ? (double)clip.seconds : 0;
        size.generated += clip.generated && !clip.stands_in;
        size.stand_ins += clip.stands_in;
    }
    return size;
}

void report_size(const amble_set *set, size_t file_size) {
    amble_set_info info;
    amble_set_get_info(set, &info, sizeof info);
    pack_size pack = pack_size_of(set);
    int takes = info.clip_count - pack.authored - pack.generated - pack.stand_ins;
    double megabytes = (double)file_size / 1e6, minutes = (double)info.performed_seconds / 60;
    if (takes > 0) {
        console_line(stdout, "  clips      %d, from %.2f performed minutes", takes, minutes);
    }
    if (pack.authored > 0) {
        console_line(stdout, "  %-11s%d of a pack, %.1f s in all", takes > 0 ? "" : "clips", pack.authored,
                     pack.seconds);
    }
    if (pack.generated > 0) {
        console_line(stdout, "  %-11s%d generated, by code or from other clips",
                     takes + pack.authored > 0 ? "" : "clips", pack.generated);
    }
    if (pack.stand_ins > 0) {
        console_line(stdout, "  stand-ins  %d more, which are not its own", pack.stand_ins);
    }

    char density[48] = "";
    if (pack.authored + pack.generated == 0 && minutes > 0) {
        (void)snprintf(density, sizeof density, "%.3f MB a performed minute, ", megabytes / minutes);
    }
    console_line(stdout, "  size       %.3f MB, %s%.1f MB once loaded", megabytes, density,
                 (double)info.memory / 1e6);
}

void report_coverage(const amble_set *set) {
    amble_coverage coverage;
    amble_set_get_coverage(set, &coverage, sizeof coverage);
    console_line(stdout, "Coverage, with mirrors and without what the bake derived, and speeds in m/s:");
    console_line(stdout, "  gait    seconds     forward  back  left right  loops starts  stops  turns");
    for (int32_t i = 0; i < AMBLE_GAIT_COUNT; i++) {
        const amble_gait_coverage *gait = &coverage.gaits[i];
        console_line(stdout, "  %-7s%8.1f  %5.2f-%4.2f %5.2f %5.2f %5.2f %6d %6d %6d %6d", amble_gait_name(i),
                     (double)gait->seconds, (double)gait->slowest, (double)gait->fastest,
                     (double)gait->backward, (double)gait->left, (double)gait->right, (int)gait->loops,
                     (int)gait->starts, (int)gait->stops, (int)gait->turns);
    }
    for (int32_t i = 0; i < coverage.lack_count; i++) {
        console_line(stdout, "  lacks      %s", coverage.lacks[i]);
    }
}

static void report_clip(const amble_clip_info *clip) {
    const char flags[] = {clip->loop ? 'L' : '-', clip->mirrored ? 'M' : '-', clip->generated ? 'G' : '-',
                          clip->stands_in ? 'S' : '-', 0};
    console_line(stdout, "  %-5s %-6s %-10s %-6s %s %7.2f %5.2f %5d %6.2f %5d  %s",
                 amble_kind_name(clip->kind), amble_gait_name(clip->gait), clip->stance, clip->part, flags,
                 (double)clip->seconds, (double)clip->speed, (int)amb_round(clip->direction / AMB_DEGREE),
                 (double)vec3_length(vec3_flat(clip->travel)), (int)amb_round(clip->turn / AMB_DEGREE),
                 clip->name);
    paragraph markers = {.heading = "    markers"};
    for (int32_t i = 0; i < clip->marker_count; i++) {
        char phrase[LINE_WIDTH];
        (void)snprintf(phrase, sizeof phrase, " %.70s at %.2f s", clip->markers[i].name,
                       (double)clip->markers[i].seconds);
        paragraph_add(&markers, phrase + (i > 0));
    }
    paragraph_end(&markers, "");
}

void report_clips(const amble_set *set, bool all) {
    bool headed = false;
    amble_clip_info clip;
    for (int32_t i = 0; amble_set_get_clip(set, i, &clip, sizeof clip) == AMBLE_OK; i++) {
        if ((clip.kind == AMBLE_KIND_TAKE || clip.stands_in) && !all) {
            continue;
        }
        if (!headed) {
            console_line(
                stdout,
                "Clips (L loops, M is mirrored too, G is generated, S stands in), with travel in metres "
                "and angles in degrees to the left:");
            console_line(stdout,
                         "  kind  gait   stance     part        seconds   m/s   way travel  turn  name");
            headed = true;
        }
        report_clip(&clip);
    }
}
