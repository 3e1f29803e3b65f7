import { TopBar } from "./TopBar";

export function ClubBar() {
  return (
    <TopBar>
      <a href="/club" class="button plain">
        Club
      </a>
    </TopBar>
  );
}
