// React Native has no SVG, and symbols differ from font to font. So an icon is a few lines, each a thin view.
import { memo, type ReactElement } from 'react';
import { StyleSheet, View, type ViewStyle } from 'react-native';

const GRID = 24;
const SIZE = 20;
const STROKE = 1.6;

/** Each icon's lines, written like the `points` of an SVG polyline on a 24 by 24 grid. */
const ICONS = {
  bin: ['5,7 19,7', '10,7 10,4 14,4 14,7', '7,7 8,20 16,20 17,7'],
  check: ['5,13 9.5,17.5 19,7'],
  chevronDown: ['7,10 12,15 17,10'],
  chevronUp: ['7,14 12,9 17,14'],
  chevronLeft: ['14,7 9,12 14,17'],
  chevronRight: ['10,7 15,12 10,17'],
  close: ['6,6 18,18', '18,6 6,18'],
  copy: ['9,9 20,9 20,20 9,20 9,9', '4,15 4,4 15,4'],
  down: ['12,5 12,19', '6,13 12,19 18,13'],
  edit: ['4,20 5,15 16,4 20,8 9,19 4,20'],
  file: ['6,3 14,3 19,8 19,21 6,21 6,3'],
  plus: ['12,5 12,19', '5,12 19,12'],
  regenerate: ['19,15 16,19 12,20 8,19 5,16 4,12 5,8 8,5 12,4 16,5 20,9', '20,4 20,9 15,9'],
  stop: ['7,7 17,7 17,17 7,17 7,7'],
  thumbDown: ['8,13 12,20 14,19 13.5,13 20.5,13 18.5,4 4,4 4,13 8,13 8,4'],
  thumbUp: ['8,11 12,4 14,5 13.5,11 20.5,11 18.5,20 4,20 4,11 8,11 8,20'],
  up: ['12,19 12,5', '6,11 12,5 18,11'],
  wait: ['7,4 17,4 17,6 7,18 7,20 17,20 17,18 7,6 7,4'],
  warning: ['12,3 22,20 2,20 12,3', '12,10 12,13', '12,16.4 12,16.6'],
};

export type IconName = keyof typeof ICONS;

type Point = [x: number, y: number];

/** A bar with round ends, turned about its middle so that it joins two points. */
function segment([x1, y1]: Point, [x2, y2]: Point): ViewStyle {
  const width = Math.hypot(x2 - x1, y2 - y1) + STROKE;
  const transform = [{ rotate: `${Math.atan2(y2 - y1, x2 - x1)}rad` }];
  return { width, transform, left: (x1 + x2 - width) / 2, top: (y1 + y2 - STROKE) / 2 };
}

function segmentsOf(line: string): ViewStyle[] {
  const toPoint = (pair: string): Point => pair.split(',').map((n) => (Number(n) * SIZE) / GRID) as Point;
  const points = line.split(' ').map(toPoint);
  return points.slice(1).map((point, index) => segment(points[index]!, point));
}

const styles = StyleSheet.create({
  icon: { width: SIZE, height: SIZE },
  segment: { position: 'absolute', height: STROKE, borderRadius: STROKE / 2 },
});

/** In a right-to-left app `left` is swapped and rotations are not, which would tear an icon apart. */
const LEFT_TO_RIGHT: ViewStyle = { direction: 'ltr' };

export const Icon = memo(function Icon({ name, color }: { name: IconName; color: string }): ReactElement {
  return (
    <View aria-hidden style={[styles.icon, LEFT_TO_RIGHT]}>
      {ICONS[name].flatMap(segmentsOf).map((place, index) => (
        <View key={index} style={[styles.segment, place, { backgroundColor: color }]} />
      ))}
    </View>
  );
});
