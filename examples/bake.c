/* Bakes a character's own clips in memory, and runs it on them. Usage: bake CHARACTER.glb */
#include <amble/amble.h>
#include <amble/import.h>
#include <stdio.h>

static amble_set *bake_clips(const amble_model *model, const amble_rig *rig, amble_error *error) {
    amble_bake *bake = amble_bake_create(NULL, error);
    amble_source source;
    amble_source_defaults(&source, sizeof source);
    source.rig = rig;
    bool done = bake != NULL;
    for (int32_t i = 0; done && i < model->clip_count; i++) {
        source.clip = &model->clips[i];
        done = amble_bake_add(bake, &source, error) == AMBLE_OK;
    }
    amble_baked baked; /* its bytes are a .amble file, to save or to load */
    done = done && amble_bake_finish(bake, &baked, sizeof baked, error) == AMBLE_OK;
    amble_set *set = done ? amble_set_load(baked.bytes, baked.byte_count, NULL, error) : NULL;
    amble_bake_destroy(bake);
    return set;
}

int main(int count, char **arguments) {
    amble_error error = {.message = "Usage: bake CHARACTER.glb"};
    amble_character_desc desc;
    amble_character_defaults(&desc, sizeof desc);
    amble_file *file = count > 1 ? amble_file_read(arguments[1], NULL, &error) : NULL;
    if (file) { /* or fill an amble_model from your own loader */
        amble_rig_desc rig;
        amble_file_rig_defaults(file, &rig, sizeof rig);
        desc.rig = amble_rig_create(&rig, &error);
        desc.set = desc.rig ? bake_clips(&file->model, desc.rig, &error) : NULL;
    }
    amble_file_destroy(file);
    amble_world *world = desc.set ? amble_world_create(NULL, &error) : NULL;
    amble_id hero = world ? amble_spawn(world, &desc, &error) : 0;

    for (int32_t gait = AMBLE_GAIT_WALK; hero && gait <= AMBLE_GAIT_SPRINT; gait++) {
        amble_move_stick(world, hero, (amble_vec3){0, 0, 1}, gait);
        for (int frame = 0; frame < 180; frame++) {
            amble_step(world, 1.0f / 60);
        }
        amble_motion motion;
        amble_get_motion(world, hero, &motion, sizeof motion);
        printf("%s at %.1f m/s\n", motion.clip, (double)motion.speed);
    }
    amble_world_destroy(world);
    amble_rig_release(desc.rig);
    amble_set_release(desc.set);
    return hero ? 0 : (fprintf(stderr, "%s\n", error.message), 1);
}
