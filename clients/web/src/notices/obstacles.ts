/** What keeps a device from showing notices at all. */
export type NoticeObstacle = 'homeScreen' | 'homeScreenAndHttps' | 'https' | 'unsupported' | 'blocked';

interface DeviceFacts {
  userAgent: string;
  touchPoints: number;
  /** The page was opened from the home screen. */
  isInstalled: boolean;
  isSecure: boolean;
  /** null where the browser has no notifications or no service workers. */
  permission: 'default' | 'granted' | 'denied' | null;
}

/** An iPad passes itself off as a Mac, but no Mac has a touch screen. */
export function isIphoneOrIpad({ userAgent, touchPoints }: Omit<DeviceFacts, 'permission'>): boolean {
  return /iPhone|iPad|iPod/.test(userAgent) || (userAgent.includes('Macintosh') && touchPoints > 1);
}

export function noticeObstacle(device: DeviceFacts): NoticeObstacle | null {
  if (isIphoneOrIpad(device) && !device.isInstalled) return device.isSecure ? 'homeScreen' : 'homeScreenAndHttps';
  if (!device.isSecure) return 'https';
  if (device.permission === null) return 'unsupported';
  return device.permission === 'denied' ? 'blocked' : null;
}
