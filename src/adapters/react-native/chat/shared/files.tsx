import { memo, type ReactElement, type ReactNode } from 'react';
import { ActivityIndicator, Image, StyleSheet, Text, View } from 'react-native';
import type { Upload } from '../../../../core/uploads/types.js';
import type { FilePart } from '../../../../core/view-model/types.js';
import { withName } from '../../../../elements/shared/labels.js';
import type { ContentPart } from '../../../../protocol/types.js';
import { nonEmpty } from '../../../../util/json.js';
import { themedStyles, useChat } from '../context.js';
import { IconButton } from './buttons.js';
import { Icon } from './icon.js';
import { hostOf, Picture } from './picture.js';
import { useTypography } from './typography.js';

type MediaPart = FilePart['file'];

const useStyles = themedStyles((theme) =>
  StyleSheet.create({
    list: { flexDirection: 'row', flexWrap: 'wrap', gap: 6, maxWidth: '100%' },
    chip: {
      flexDirection: 'row',
      alignItems: 'center',
      gap: 6,
      minHeight: 40,
      maxWidth: '100%',
      paddingHorizontal: 8,
      borderWidth: 1,
      borderColor: theme.border,
      borderRadius: theme.radius,
    },
    thumbnail: { width: 28, height: 28, borderRadius: 4 },
  }),
);

function imageUri({ type, source }: MediaPart): string | undefined {
  if (type !== 'image' || source.type === 'file') return undefined;
  return source.type === 'url' ? source.value : `data:${source.mimeType};base64,${source.value}`;
}

interface FileProps {
  file: MediaPart;
  onRemove?(file: ContentPart): void;
}

const FileChip = memo(function FileChip({ file, onRemove }: FileProps): ReactElement {
  const { labels, theme, mayLoad, commands } = useChat();
  const styles = useStyles();
  const type = useTypography();
  const { source, metadata } = file;
  const host = source.type === 'url' ? hostOf(source.value) : undefined;
  const name = [nonEmpty(metadata?.filename), host].filter(Boolean).join(' · ') || labels.attachment;
  const uri = imageUri(file);
  const link = host ? ({ role: 'link', onPress: () => commands.openLink(source.value) } as const) : undefined;
  return (
    <View style={styles.chip}>
      {uri && mayLoad(uri) ? (
        <Image aria-hidden source={{ uri }} style={styles.thumbnail} />
      ) : (
        <Icon name="file" color={theme.muted} />
      )}
      <Text numberOfLines={1} ellipsizeMode="middle" style={[type.label, type.shrink]} {...link}>
        {name}
      </Text>
      {onRemove && (
        <IconButton
          icon="close"
          label={withName(labels.removeAttachment, name)}
          onPress={() => onRemove(file)}
        />
      )}
    </View>
  );
});

function UploadChip({ upload }: { upload: Upload }): ReactElement {
  const { labels, theme } = useChat();
  const styles = useStyles();
  const type = useTypography();
  const { name, error, progress } = upload;
  return (
    <View style={styles.chip}>
      {error ? (
        <Icon name="warning" color={theme.danger} />
      ) : (
        <ActivityIndicator
          color={theme.muted}
          aria-label={withName(labels.uploading, name)}
          aria-valuemin={0}
          aria-valuemax={100}
          aria-valuenow={Math.round(progress * 100)}
        />
      )}
      <Text numberOfLines={1} ellipsizeMode="middle" style={[type.label, type.shrink]}>
        {name}
      </Text>
      {error ? (
        <IconButton icon="regenerate" label={withName(labels.retryUpload, name)} onPress={upload.retry} />
      ) : null}
      <IconButton icon="close" label={withName(labels.removeAttachment, name)} onPress={upload.remove} />
    </View>
  );
}

interface FileListProps extends Pick<FileProps, 'onRemove'> {
  parts: readonly ContentPart[];
  uploads?: readonly Upload[];
}

/** The files among `parts`, and then those that are not ready. With `onRemove`, each can be removed. */
export function FileList({ parts, uploads = [], onRemove }: FileListProps): ReactNode {
  const styles = useStyles();
  const files = parts.filter((part) => part.type !== 'text');
  if (!files.length && !uploads.length) return null;
  return (
    <View style={styles.list}>
      {files.map((file, index) => (
        <FileChip key={index} file={file} onRemove={onRemove} />
      ))}
      {uploads.map((upload) => (
        <UploadChip key={upload.id} upload={upload} />
      ))}
    </View>
  );
}

/** A file that the agent made. The person has no other copy, so an image is shown large. */
export function AgentFile({ file }: FileProps): ReactElement {
  const { labels } = useChat();
  const uri = imageUri(file);
  if (!uri) return <FileList parts={[file]} />;
  return <Picture uri={uri} description={nonEmpty(file.metadata?.filename) ?? labels.attachment} />;
}
