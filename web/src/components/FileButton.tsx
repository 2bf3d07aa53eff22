import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

export function FileButton({ onFile, ...rest }: ButtonProps & { onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = ""; // so that the same file can be picked again
          if (file) onFile(file);
        }}
      />
    </>
  );
}
