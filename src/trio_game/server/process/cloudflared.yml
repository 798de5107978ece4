# Keeps cloudflared from the user's own config.yml, whose ingress rules would win over --url and
# publish some other service. It reports a file with no value in it as an error.
{}
