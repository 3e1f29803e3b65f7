import { useEffect, useState } from "preact/hooks";

const CHECK_MS = 10_000;

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The date on the player's own calendar, also in a page left open overnight. */
export function useToday() {
  const [day, setDay] = useState(today);
  useEffect(() => {
    const timer = setInterval(() => setDay(today()), CHECK_MS);
    return () => clearInterval(timer);
  }, []);
  return day;
}
