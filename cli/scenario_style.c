/* Reading the `gait` line. Its preset is checked later, against the world's. */
#include "base/maths.h"
#include "scenario.h"

static const double largest_factor = 1000; /* the library clamps them once they are composed */

static void read_factors(amb_value value, float *factors) {
    amb_fields fields = amb_fields_open(value);
    amble_factor_info info;
    for (int32_t factor = 0; amble_get_factor_info(factor, &info, sizeof info) == AMBLE_OK; factor++) {
        if (amb_as_float(amb_field(&fields, info.name), info.multiplies ? 0 : -largest_factor, largest_factor,
                         &factors[factor]) &&
            info.is_angle) {
            factors[factor] *= AMB_DEGREE;
        }
    }
    amb_fields_close(&fields);
}

static void read_build(amb_value value, amble_style_build *build) {
    amb_fields fields = amb_fields_open(value);
    amb_as_float(amb_field(&fields, "maturity"), 0, 1, &build->maturity);
    amb_as_float(amb_field(&fields, "femininity"), 0, 1, &build->femininity);
    amb_as_float(amb_field(&fields, "mass"), 0, 1, &build->mass);
    amb_as_float(amb_field(&fields, "muscle"), 0, 1, &build->muscle);
    amb_fields_close(&fields);
}

const amble_style_desc *read_style(scenario *plan, amb_fields *fields) {
    static const char *const emotions[] = {"none", "happy", "sad", "angry", NULL};
    amble_style_desc *style =
        amb_document_keep(&plan->document, amb_allocate(&plan->arena, 1, sizeof *style));
    if (!style) {
        return NULL;
    }
    amble_style_defaults(style, sizeof *style);
    amb_as_text_or_empty(amb_field(fields, "preset"), &style->preset);
    amb_value factors = amb_field(fields, "factors");
    if (factors.json) {
        read_factors(factors, style->factors);
    }
    amb_value build = amb_field(fields, "build");
    if (build.json) {
        read_build(build, &style->build);
    }
    amb_as_choice(amb_field(fields, "emotion"), emotions, &style->emotion);
    amb_as_float(amb_field(fields, "emotion_strength"), 0, 1, &style->emotion_strength);
    amb_as_float(amb_field(fields, "blend"), 0, 10, &style->blend);
    return style;
}
