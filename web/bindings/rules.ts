// What the headers say only in prose. Keys are C names without `amble_`; a member is `owner.name`.

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Types whose own names are taken in JavaScript. */
export const typeNames: Record<string, string | undefined> = {
  set: 'MotionSet',
  object: 'ActionObject',
  event: 'AmbleEvent',
  body: 'BodyState',
};

/** Opaque types, which are classes. */
export const handles = words('world rig set machine level bake');

/** Structs that are always given whole. Their objects may have other properties, as three.js's vectors do. */
export const values = words(`vec3 quat point transform placement span ends shift path_point clip_weight marker
  part_state muscle`);

/** Arrays of these cross as one typed array. */
export const flat: Record<string, [array: string, numbers: number] | undefined> = {
  float: ['Float32Array', 1],
  int32_t: ['Int32Array', 1],
  uint32_t: ['Uint32Array', 1],
  uint16_t: ['Uint16Array', 1],
  uint8_t: ['Uint8Array', 1],
  void: ['Uint8Array', 1],
  amble_vec3: ['Float32Array', 3],
  amble_quat: ['Float32Array', 4],
  amble_transform: ['Float32Array', 10],
  amble_matrix: ['Float32Array', 16],
};

/** For each array, the field that counts it, and how many elements it has for each of those. */
export const counts: Record<string, [field: string, each?: number] | undefined> = {
  'skeleton.names': ['joint_count'],
  'skeleton.parents': ['joint_count'],
  'skeleton.rest': ['joint_count'],
  'track.times': ['key_count'],
  'clip.tracks': ['track_count'],
  'mesh.positions': ['vertex_count'],
  'mesh.normals': ['vertex_count'],
  'mesh.uvs': ['vertex_count', 2],
  'mesh.colors': ['vertex_count', 4],
  'mesh.bones': ['vertex_count', 4],
  'mesh.weights': ['vertex_count', 4],
  'mesh.indices': ['index_count'],
  'mesh.bone_joints': ['bone_count'],
  'mesh.inverse_binds': ['bone_count'],
  'mesh.image': ['image_size'],
  'model.meshes': ['mesh_count'],
  'model.clips': ['clip_count'],
  'rig_info.warnings': ['warning_count'],
  'rig_info.feet': ['foot_count'],
  'set_info.parts': ['part_count'],
  'set_info.credits': ['credit_count'],
  'set_info.stances': ['stance_count'],
  'clip_info.markers': ['marker_count'],
  'coverage.lacks': ['lack_count'],
  'source.skips': ['skip_count'],
  'source.markers': ['marker_count'],
  'baked.bytes': ['byte_count'],
  'machine_info.bytes': ['byte_count'],
  'triangles.vertices': ['vertex_count'],
  'triangles.indices': ['index_count'],
  'events.items': ['count'],
  'body_plan.parts': ['count'],
  'parts.parts': ['count'],
  'placed_pose.joints': ['count'],
};

const joints = '(value.model.skeleton.parents.length)';

/** Arrays whose length follows from other things: an expression on the object, which is `value`. */
export const lengths: Record<string, string | undefined> = {
  'track.values':
    "value.times.length * (value.channel === 'rotation' ? 4 : 3) * (value.interpolation === 'cubic' ? 3 : 1)",
  'rig_desc.reference': joints,
  'rig_desc.stance': joints,
  'rig_desc.adjustments': joints,
  'ragdoll_desc.parts': 'value.plan.parts.length',
};

/** Arrays that are indexed by an enum, and so are objects with its names for keys. */
export const keyed: Record<string, string | undefined> = {
  'rig_desc.roles': 'role',
  'rig_info.roles': 'role',
  'aim_desc.shares': 'role',
  'coverage.gaits': 'gait',
  'style_desc.factors': 'factor',
  'style.factors': 'factor',
  'style.blended': 'factor',
  'seat_pose.amounts': 'amount',
  'riding_desc.poses': 'posture',
};

/** Integers whose comments would mislead: the enum that each holds, `bool`, or '' for a plain number. */
export const integers: Record<string, string | undefined> = {
  'source.loop': 'bool',
  'event.own': 'bool',
  'stop.foot': 'side',
  'prop.index': 'role',
};

/** The enum of a parameter, by its name. */
export const parameterEnums = words('action detail factor gait recovery role side');

/** Enums that can be -1, which is null. */
export const nullable = words(`source.kind source.gait source.limb blow.part obstacle.action part.role`);

/** Members of a descriptor that must be given. */
export const needed = words(`skeleton.parents skeleton.rest track.joint track.channel track.times track.values
  clip.seconds clip.tracks mesh.positions mesh.indices mesh.bones mesh.weights mesh.bone_joints mesh.inverse_binds
  model.skeleton rig_desc.model source.rig source.clip source_marker.name triangles.vertices triangles.indices
  character_desc.rig act_desc.clip gesture_desc.clip seat_move_desc.move clip_moment.set clip_moment.clip
  body_plan.parts parts.parts ragdoll_desc.plan placed_pose.joints placed_pose.placement prop.on hit.share hit.normal`);

/** Members that mean nothing here, or that a class fills itself. */
export const hidden = /^(size|allocator|user|simd|parallel_\w+|reserved\w*|physics)$/;

/** Structs that never cross as objects. */
export const unbound = words('error allocator physics pose_request matrix');

/** Parameters that may be left out. */
export const optional = words(`go_to.desc go_through.desc do.object get_on.desc
  get_placement.options give_sets.own_set`);

/** Parameters that may be null. */
export const orNull = words('give_sets.set parts_from_pose.earlier get_mounting_spot.desc');

/** Calls for which AMBLE_ERROR_NOT_FOUND is an answer, null. */
export const misses = words('find_obstacle cast_at_bodies get_replica_clock');

export const methodNames: Record<string, string | undefined> = {
  get_ragdoll: 'getParts',
  world_hash: 'hash',
  simd_available: '',
};

/** Calls that the classes and functions of src/ make themselves, and those that have no use here. */
export const byHand = new RegExp(
  `^(${[
    '.*_(create|destroy|load|retain|release|defaults)',
    '(?!style_preset).*_(name|text)|simd_available',
    'spawn.*|despawn|get_rig|tune|level_(add|get_physics)|add_ragdoll|remove_ragdoll|level_remove',
    'pose|pose_(matrices|many|clip)|warp|get_(path|props|segments|clip_segments)|parts_to_pose|drive_ragdoll',
    'snapshot.*|write_record|self_check|style_preset_name|set_get_landings|machine_get_gap',
    'clip_sample|skeleton_matrices|skinning_matrices|sport_bike_riding',
  ].join('|')})$`,
);
