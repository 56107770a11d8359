import {
  InterpolateDiscrete,
  InterpolateSmooth,
  type AnimationClip,
  type KeyframeTrack,
  type Object3D,
} from 'three';
import type { Channel, ClipInput, Interpolation, TrackInput } from '../generated/types.js';

const channels: Record<string, Channel | undefined> = {
  position: 'translation',
  quaternion: 'rotation',
  scale: 'scale',
};

function interpolationOf(track: KeyframeTrack, channel: Channel): Interpolation {
  // GLTFLoader keeps a spline's tangents beside each value.
  if (track.getValueSize() > (channel === 'rotation' ? 4 : 3)) {
    return 'cubic';
  }
  const kind = track.getInterpolation();
  return kind === InterpolateDiscrete ? 'step' : kind === InterpolateSmooth ? 'smooth' : 'linear';
}

/** Tracks of morphs, of materials and of other objects are left out. */
export function clipOf(clip: AnimationClip, joints: Object3D[]): ClipInput {
  const tracks = clip.tracks.flatMap((track): TrackInput[] => {
    // PropertyBinding refuses the names that BVHLoader makes from joints with a colon or a space.
    const [, bone, node, property = ''] = /^(?:.*\.bones\[(.*)\]|(.*))\.(\w+)$/s.exec(track.name) ?? [];
    const name = bone ?? node;
    const joint = name === '' ? 0 : joints.findIndex((each) => each.name === name || each.uuid === name);
    const channel = channels[property];
    const { times, values } = track;
    return joint < 0 || !channel
      ? []
      : [{ joint, channel, times, values, interpolation: interpolationOf(track, channel) }];
  });
  return { name: clip.name, seconds: clip.duration, tracks };
}
