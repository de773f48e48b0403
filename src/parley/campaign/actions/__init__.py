"""Every change that can be made to a campaign, each as a frozen request."""
