// Next.js calls this as each navigation begins.
export { noteNavigation as onRouterTransitionStart } from "@/components/requests/navigation";
