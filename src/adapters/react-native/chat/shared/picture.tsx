import { type ReactNode, useEffect, useState } from 'react';
import { Image, StyleSheet, Text, View } from 'react-native';
import { webUrl } from '../../../../markdown/parse/urls.js';
import { themedStyles, useChat } from '../context.js';
import { Button } from './buttons.js';
import { useTypography } from './typography.js';

const MAX_HEIGHT = 360;
const UNKNOWN_SIZE = { width: 240, height: 160 };

const useStyles = themedStyles((theme) =>
  StyleSheet.create({
    image: { maxWidth: '100%', borderRadius: theme.radius / 2 },
    placeholder: { alignItems: 'flex-start', gap: 2 },
  }),
);

/** The host of a web address. React Native's own `host` takes `a.com/@b.com` for `b.com`, and its `origin` does not. */
export const hostOf = (url: string): string | undefined => webUrl(url)?.origin.replace(/^https?:\/\//, '');

interface PictureProps {
  uri: string;
  description: string;
}

/** A native image has no size of its own, so this asks for it. */
function LoadedImage({ uri, description }: PictureProps): ReactNode {
  const styles = useStyles();
  const type = useTypography();
  const [size, setSize] = useState(UNKNOWN_SIZE);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    Image.getSize(
      uri,
      (width, height) => setSize(width && height ? { width, height } : UNKNOWN_SIZE),
      () => setFailed(true),
    );
  }, [uri]);

  if (hasFailed) return <Text style={type.small}>{description}</Text>;
  const aspectRatio = size.width / size.height;
  const width = Math.min(size.width, MAX_HEIGHT * aspectRatio);
  return (
    <Image
      accessible
      role="img"
      aria-label={description}
      source={{ uri }}
      style={[styles.image, { width, aspectRatio }]}
    />
  );
}

/** An image if it may be loaded. Otherwise a button that names its host, or its description if it has no host. */
export function Picture({ uri, description }: PictureProps): ReactNode {
  const { mayLoad, labels } = useChat();
  const styles = useStyles();
  const type = useTypography();
  // The choice does not carry over to another URL that is drawn in the same place.
  const [chosenUri, setChosenUri] = useState<string>();
  if (chosenUri === uri || mayLoad(uri)) return <LoadedImage key={uri} uri={uri} description={description} />;

  const host = hostOf(uri);
  return (
    <View style={styles.placeholder}>
      {host ? (
        <Button label={labels.loadImage.replace('{host}', () => host)} onPress={() => setChosenUri(uri)} />
      ) : null}
      {description ? <Text style={type.small}>{description}</Text> : null}
    </View>
  );
}
