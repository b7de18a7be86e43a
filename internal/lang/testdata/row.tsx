interface Props {
  label: string;
}

export const Row: FC<Props> = ({ label }) => {
  const onClick = useCallback(() => alert(label), [label]);
  return <li onClick={onClick}>{label}</li>;
};

export default function List() {
  return <Row label="one" />;
}
