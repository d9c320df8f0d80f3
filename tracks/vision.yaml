title: Vision
summary: Work with images, from pooling, convolution and resizing to the boxes and masks that a detector has to sort out.
position: 10
problems:
  - max-pooling
  - image-patches
  - convolution-2d
  - im2col
  - convolution-backward
  - bilinear-resize
  - connected-components
  - box-iou
  - non-maximum-suppression
  - detection-matching
