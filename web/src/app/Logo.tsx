export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M5 18 12 6l7 12" fill="none" stroke="var(--line-strong)" stroke-width="2" />
      <circle cx="12" cy="6" r="4" fill="var(--accent)" />
      <circle cx="5" cy="18" r="4" fill="var(--class-0)" />
      <circle cx="19" cy="18" r="4" fill="var(--class-1)" />
    </svg>
  );
}
