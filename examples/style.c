/* One walk in each of the preset manners, and how far each gets. It needs no files. */
#include <amble/amble.h>
#include <stdio.h>

int main(void) {
    amble_error error = {0};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    desc.set = amble_starter_set_create(NULL, &error);
    desc.rig = amble_mannequin_rig_create(NULL, &error);
    amble_world *world = desc.set && desc.rig ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    amble_style_desc style;
    amble_style_defaults(&style, sizeof style);
    style.factors[AMBLE_FACTOR_ARM_SWING] = 1.2f; /* over each preset */
    for (int32_t i = 0; hero && (style.preset = amble_style_preset_name(world, i)); i++) {
        amble_teleport(world, hero, (amble_point){0, 0, 0}, 0, false);
        amble_set_style(world, hero, &style, &error);
        amble_move(world, hero, (amble_vec3){0, 0, 1.4f});
        for (int frame = 0; frame < 600; frame++) {
            amble_step(world, 1.0f / 60);
        }
        amble_motion motion;
        amble_get_motion(world, hero, &motion, sizeof motion);
        printf("%-9s %.0f m in 10 s\n", style.preset, motion.position.z);
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
