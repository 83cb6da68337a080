# Needs a Secret called seenit, with the Slack tokens, REDIS_PASSWORD and any other settings:
#   kubectl create secret generic seenit --from-env-file=.env
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bot.yaml
  - redis.yaml
images:
  - name: seenit
    newName: registry.example.com/seenit # where you pushed the image
    newTag: 0.1.0
